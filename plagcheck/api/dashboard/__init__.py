from ninja import Router

from plagcheck.api.dashboard import cases, oversight, students

router = Router()
for module in (cases, students, oversight):
    router.add_router("", module.router)
