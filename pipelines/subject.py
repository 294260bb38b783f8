"""Says what the page is about."""

from dataclasses import asdict

from pipelines.stage import Stage
from webref.analysis.subject import find_phrase, find_subject
from webref.items import Profile, Reference, StageName
from webref.page import Page


class SubjectStage(Stage[Reference | Profile]):
    name = StageName.SUBJECT
    item_classes = (Reference, Profile)
    needs = (StageName.PUBLISHER,)  # for the site's name, which is no subject

    async def analyse(self, item: Reference | Profile, page: Page) -> None:
        if isinstance(item, Profile):
            subject = find_subject(page, self.tokenizer, item.private.site_name)
            item.subject, item.sections = subject.phrase, [asdict(section) for section in subject.sections]
        else:
            item.subject = page.derived(find_phrase, self.tokenizer, item.private.site_name)
