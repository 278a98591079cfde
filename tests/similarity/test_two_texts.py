import pytest

import similarity
from tests.essays import essay


@pytest.mark.parametrize("seed", range(10))
def test_compare_gives_the_cosine_that_scikit_learn_gives_a_scan(seed):
    a, b = essay(seed, 60), essay(seed, 12) + essay(seed + 100, 30)
    by_scan = similarity.scan({"a": a, "b": b}).vectors.cosine("a", "b")
    assert similarity.compare(a, b).cosine == pytest.approx(by_scan, abs=2e-4)
