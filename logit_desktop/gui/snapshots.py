"""What is open in the window as a Project, and a Project as what is open."""

from logit_desktop.gui.fit_list import FitList
from logit_desktop.gui.session import Session
from logit_desktop.gui.work import LoneModel, Work
from logit_desktop.samples.catalog import LESSONS, MISHAPS, SAMPLES
from logit_desktop.storage.project import NamedModel, Project, Study

_BY_TITLE = {sample.title: sample for sample in (*SAMPLES, *LESSONS, *MISHAPS)}


def snapshot(session: Session, fits: FitList) -> Project:
    """It copies no rows, so it is cheap enough for every change."""
    document, study, model = session.document, None, None
    if work := session.last_work:
        latest = session.latest
        study = Study(
            table=work.table,
            spec=work.spec,
            provenance=work.reading,
            sample=work.sample.title if work.sample else "",
            edits=work.edits,
            notices=work.notices,
            racers=work.racers,
            results=latest if latest and latest.table is work.table else None,
            fits=fits.listed(work.table),
        )
    if isinstance(document, LoneModel):
        model = NamedModel(document.name, document.model, document.notices)
    case, dismissed = dict(session.case), frozenset(session.dismissed)
    return Project(study, model, case, session.kept_cases, dismissed)


def restore(session: Session, project: Project) -> None:
    work = None
    if study := project.study:
        sample = _BY_TITLE.get(study.sample)
        work = Work(
            study.table,
            study.spec,
            study.provenance,
            sample,
            study.edits,
            study.notices,
            study.racers,
        )
    lone = None
    if each := project.model:
        lone = LoneModel(each.model, each.name, None, each.notices, work, work is not None)
    session.begin(work or lone, project)
    if work and lone:
        session.revise("Change Model", lone)
    if project.loss:
        session.refuse(project.loss)
