from plagcheck.models import Case, Student


def raise_case(teacher, document_set, *names, verdict="escalated"):
    pair = teacher.pairs(document_set)[names]
    teacher.review(pair, verdict, "They sat together.")
    return Case.objects.get(pair=pair["id"])


def student(name):
    return Student.objects.get(name=name)
