from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webref.analysis.authors import find_authors
from webref.page import Page

SAID = [
    ("hanako", "My lamp flickers whenever the kettle is on."),
    ("Bo Ek", "Try another socket, it helped me."),
]
PROSE = "Lamps shine. " * 40
ARTICLE = f"<article class='post hentry'><h1>Lamps</h1><p class=byline>By Ann Lee<p>{PROSE}</article>"

THREADS = {
    "2ch": "<dt>{n} ：<font color=green><b>{name}</b></font>"
    "：2024/05/01(水) 10:00:0{n} ID:aB3x<dd>{text}<br><br>",
    "2ch summary": "<div>{n}: {name} 2024/05/01(水) 10:00:0{n}.12 ID:aB3x</div><div>{text}</div>",
    "2ch with labels": "<p>{n} 名前：{name}[sage] 投稿日：2024/05/01(水) 10:00<br>{text}</p>",
    "5ch": "<div class=post id={n}><div class=meta><span class=number>{n}</span>"
    "<span class=name><b>{name}</b></span><span class=date>2024/05/01(水) 10:00:00</span></div>"
    "<div class=message>{text}</div></div>",
    "phpBB": "<div id=p{n} class='post bg2'><dl class=postprofile><dt>"
    "<a class=username href=memberlist.php?u={n}>{name}</a><dd>Posts: 12</dl><div class=postbody>"
    "<h3><a href=#p{n}>Re: Lamp</a></h3><div class=content>{text}</div></div></div>",
    "Discourse": "<div class='topic-body crawler-post'><span class=creator itemprop=author><a href=/u/x>"
    "<span itemprop=name>{name}</span></a></span> <time>May 1, 2024</time><div class=post>{text}</div></div>",
    "XenForo": "<article class='message message--post'><div class=message-user>"
    "<a class=username href=/members/x>{name}</a></div><div class=message-body>"
    "<blockquote><a class=username>Cy</a> said: Hi</blockquote>{text}</div></article>",
    "no telling classes": "<div class='p-4 flex'><a href=/users/{n}>{name}</a> 3 days ago<p>{text}</p></div>",
}
COMMENTS = {
    "WordPress": "<li class='comment depth-1'><article class=comment-body><div class='comment-author vcard'>"
    "<b class=fn>{name}</b> <span class=says>says:</span></div><p>{text}</p></article></li>",
    "WordPress in Japanese": "<li class=comment><div class=comment-author>{name} より:</div>"
    "<p>{text}</p></li>",
    "Movable Type": "<p>{text}</p><p>Posted by: {name} | May 1, 2024 10:00 AM</p>",
    "guest book": "<hr><b>Lamp</b> 投稿者：<b>{name}</b> 投稿日：2024/05/01(Wed) 10:00"
    "<blockquote>{text}</blockquote>",
}


def read(html):
    page = Page(html, "https://board.example/t/1")
    return page, find_authors(page)


def fill(template):
    return "".join(template.format(n=n, name=name, text=text) for n, (name, text) in enumerate(SAID, 1))


def assert_credits(page, found):
    assert [(post.author, post.text) for post in found.posts] == SAID
    assert [found.writer_at(page.text.index(text)) for _, text in SAID] == [name for name, _ in SAID]


@pytest.mark.parametrize("template", THREADS.values(), ids=THREADS)
def test_a_thread_belongs_to_whoever_started_it(template):
    page, found = read(f"<h1>Flickering lamp</h1><div>{fill(template)}</div><p>Board rules</p>")
    assert_credits(page, found)
    assert (found.author, found.evidence[0].rule) == ("hanako", "first_post")


@pytest.mark.parametrize("template", COMMENTS.values(), ids=COMMENTS)
def test_commenters_do_not_become_the_author(template):
    page, found = read(f"{ARTICLE}<h2>Comments</h2><div>{fill(template)}</div>")
    assert_credits(page, found)
    assert found.author == found.writer_at(page.text.index("shine")) == "Ann Lee"


def test_an_unsigned_article_with_comments_has_no_author():
    assert read(f"<h1>Lamps</h1><p>Lamps shine.</p>{fill(COMMENTS['WordPress'])}")[1].author is None


def test_a_thread_whose_replies_are_declared_as_comments():
    post = "<article class=message {}><a class=username>{}</a><p>{}</p></article>"
    html = post.format("", *SAID[0]) + post.format("itemtype=https://schema.org/Comment", *SAID[1])
    assert read(html)[1].author == "hanako"


def test_a_reply_is_not_part_of_its_parent():
    comment = "<li class=comment><cite class=fn>{}</cite><p>{}</p><ul>"
    assert_credits(*read(ARTICLE + "".join(comment.format(*said) for said in SAID)))


def test_an_answer_belongs_to_its_writer_and_not_its_editor():
    post = (
        "<div class={}><p>{}</p><div class=user-details><a href=/users/9/cy>Cy</a></div>"
        "<div class=user-details itemprop=author><a href=/users/1/x>{}</a></div></div>"
    )
    _, found = read(post.format("question", *SAID[0][::-1]) + post.format("answer", *SAID[1][::-1]))
    assert [post.author for post in found.posts] == ["hanako", "Bo Ek"]
    assert found.author == "hanako"


@pytest.mark.parametrize(
    "template",
    [
        "<div class=post><h2><a href=/{n}>{text}</a></h2><span class=author>{name}</span> May 1, 2024</div>",
        "<div class=post-card><a href=/{n}>{text}</a> <span class=author>{name}</span> May 1, 2024</div>",
        "<p>{n}. {name} 2024/05/01</p><p>{text}</p>",
    ],
)
def test_teasers_and_dated_lists_are_not_posts(template):
    assert read(fill(template))[1].posts == []


def test_a_long_thread():
    html = "".join(THREADS["2ch"].format(n=n % 10, name=f"名無し{n}号", text="はい。") for n in range(1000))
    assert [post.author for post in read(html)[1].posts] == [f"名無し{n}号" for n in range(1000)]


@given(
    st.lists(
        st.sampled_from([*map(fill, (THREADS | COMMENTS).values()), "<div class=comment>", "</div>"]),
        max_size=5,
    )
)
def test_posts_are_in_order_and_never_overlap(pieces):
    page, found = read("".join(pieces))
    assert all(post.author and 0 <= post.start < post.end <= len(page.text) for post in found.posts)
    assert all(one.end <= other.start for one, other in pairwise(found.posts))


def test_a_signature_under_a_comment_is_not_the_head_of_the_next():
    signed = "<p>{}</p><p>投稿者: {} 日時: 2009年11月09日 07:15</p>"
    comments = signed.format("きれいですね。", "taro") + signed.format("私も買いました。", "jiro")
    html = f"<h1>提灯</h1>{signed.format('提灯を買った。', 'hana')}<h3>コメント (2)</h3>{comments}"
    found = find_authors(Page(html, "https://blog.example/2009/11/post.html"))
    assert [(post.author, post.text) for post in found.posts] == [
        ("taro", "きれいですね。"),
        ("jiro", "私も買いました。"),
    ]
    assert found.author == "hana"
