URL = "https://blog.example/2024/lamps"
PAGE = """<title>Paper lanterns | Lamp Diary</title><meta property=og:site_name content="Lamp Diary">
<article><h1>Paper lanterns</h1><p class=byline>By Ann Lee</p>
<p>Paper lanterns are cheap. I bought mine at <a href="https://shop.example/">the lamp shop</a>.</p></article>
<ol><li class=comment><b class=fn>Bo Ek</b>
<p>Try <a href="https://maker.example/">this maker</a> too.</p></ol>"""


def test_a_profile_has_the_author_the_posts_and_the_subject(project):
    [item] = project.crawl("profile", urls=URL, settings=project.archive({URL: PAGE})).items
    assert item["author"] == "Ann Lee"
    assert item["author_evidence"][0] == {"text": "Ann Lee", "rule": "byline"}
    assert item["posts"] == [{"author": "Bo Ek", "text": "Try this maker too."}]
    assert item["subject"] == "Paper lanterns"
    assert item["sections"][0] == {"kind": "text", "heading": "Paper lanterns", "subject": "Paper lanterns"}


def test_a_link_in_a_comment_is_credited_to_the_commenter(project):
    writers = {"https://shop.example/": "Ann Lee", "https://maker.example/": "Bo Ek"}
    settings = project.archive({URL: PAGE})
    items = project.crawl(
        "references", targets=list(writers), pages=URL, sources="none", settings=settings
    ).items
    assert {item["target"]: item["author"] for item in items} == writers
    assert {item["subject"] for item in items} == {"Paper lanterns"}


def test_an_unsigned_article_on_a_personal_blog_is_its_owners(project):
    prose = "<p>私は紙の提灯を買った。安くて明るいので気に入っている。</p>" * 9
    html = f"""<title>提灯を買った | 灯りの日記</title><meta property=og:site_name content=灯りの日記>
    <article><h1>提灯を買った</h1><p>2024年5月1日</p>{prose}
    </article><footer>管理人：山田花子<br>© 2024 山田花子</footer>"""
    [item] = project.crawl("profile", urls=URL, settings=project.archive({URL: html})).items
    assert item["author_evidence"][0] == {"text": "山田花子", "rule": "publisher"}
    assert item["author"] == "山田花子"
