"""/data in a browser."""

import csv
import io
import subprocess
import sys
import zipfile
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from made_workbooks import sheet, workbook
from playwright.sync_api import expect
from slow_link import SlowLink

import shrinkage_core as sc

NAMES = ["<b>x</b>", "$$x$$", "=1+1", 'a"b', "<img src=x onerror=alert(1)>"]
RNG = np.random.default_rng(1)
X = RNG.standard_normal((60, 5)).round(4)
Y = (X @ [3, -2, 1, 0, 0] + RNG.standard_normal(60)).round(4)


def table_text(names=NAMES, response="</script>y", separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows([[*names, response], *np.column_stack([X, Y]).tolist()])
    return out.getvalue()


def upload(visitor, text, name="private.csv", expected=None):
    content = text if isinstance(text, bytes) else text.encode()
    visitor.page.set_input_files("#file", {"name": name, "mimeType": "text/csv", "buffer": content})
    if expected:
        expect(visitor.page.locator("[data-status=upload]")).to_contain_text(expected)
    else:
        expect(visitor.page.locator("[data-field=data] option:checked")).to_have_text(name, timeout=20_000)
    return visitor.settle()


def coefficients(visitor):
    return [float(row[1].replace("−", "-").replace(",", "")) for row in visitor.table("coefficients")]


def expected(fit, index=None):
    index = fit.index_min_mse if index is None else index
    return pytest.approx([fit.intercept[index], *fit.coef[:, index]], rel=6e-4)


def download(visitor, button):
    with visitor.page.expect_download() as saved:
        visitor.page.locator("#predictions").get_by_role("button", name=button, exact=True).click()
    return saved.value.path().read_bytes()


@pytest.mark.server
def test_from_a_file_with_hostile_names_to_downloads(laptop, tmp_path):
    page, fit = laptop.open("data").page, sc.lasso(X, Y, cv=10)
    upload(laptop, table_text(), "<i>private</i>.csv").show("paths")
    assert coefficients(laptop) == expected(fit)
    assert [row[0] for row in laptop.table("coefficients")[1:]] == NAMES
    assert laptop.source("paths", "labels")["text"][:4] == NAMES[:4]
    assert page.locator("[data-table=preview] thead th").all_text_contents()[1:-1] == NAMES
    assert page.locator("main img, main script, table b, #inputs b, select i").count() == 0

    laptop.drag(page.locator("#figure-paths .handle"), "paths", np.log10(fit.lambdas[80]), 0)
    assert coefficients(laptop) == expected(fit, 80)
    assert np.corrcoef(laptop.show("fitted").source("fitted", "rows")["y"], fit.predict(X, 80))[0, 1] > 0.9999
    page.wait_for_url("**lam=**")
    assert parse_qs(urlsplit(page.url).query).keys() <= {
        *("data", "penalty", "l1", "standardize", "intercept", "seed", "rule", "lam"),
        *("folds", "mc_reps", "num_lambda", "against", "test_share", "gaps", "baseline"),
    }

    saved = list(csv.reader(io.StringIO(download(laptop, "Coefficients").decode("utf-8-sig"))))
    assert saved[4][0] == "'=1+1" and [float(row[1]) for row in saved[1:]] == expected(fit, 80)
    zipfile.ZipFile(io.BytesIO(download(laptop, "scikit-learn"))).extractall(tmp_path)
    printed = subprocess.check_output([sys.executable, "refit_sklearn.py"], cwd=tmp_path, text=True)
    assert [float(line.split("\t")[1]) for line in printed.splitlines()[1:7]] == expected(fit, 80)

    laptop.show("comparison")
    assert laptop.source("comparison", "errors")["y"] == pytest.approx(
        [one.test_mse for one in sc.compare_methods(X, Y).contenders]
    )

    page.locator("#pair").scroll_into_view_if_needed()
    page.select_option("#second", label="=1+1")
    link = parse_qs(urlsplit(laptop.settle().page.get_attribute("#pair-link", "href")).query)
    assert float(link["rho"][0]) == pytest.approx(np.corrcoef(X[:, 0], X[:, 2])[0, 1])


@pytest.mark.server
def test_errors_leave_the_data_and_the_choices(laptop, tmp_path):
    page, plain = laptop.open("data").page, table_text(list("abcde"), "y")
    upload(laptop, plain)
    page.get_by_label("e", exact=True).uncheck()
    without_e = expected(sc.lasso(X[:, :4], Y, cv=10))
    assert coefficients(laptop.settle()) == without_e

    upload(laptop, bytes(range(256)), "photo.jpg", expected="neither a workbook nor a table")
    with (tmp_path / "huge.csv").open("wb") as huge:
        huge.truncate(51 << 20)
    page.set_input_files("#file", tmp_path / "huge.csv")
    expect(page.locator("[data-status=upload]")).to_contain_text("limit of 50 MB")
    page.locator("#model").get_by_role("button", name="More").click()
    laptop.type("mc_reps", "500")
    expect(page.locator("#model [data-status=fitted]")).to_contain_text("the limit is 100,000")
    assert coefficients(laptop.type("mc_reps", "1")) == without_e
    assert download(laptop, "Path").count(b"\n") == 101

    upload(laptop, plain + "oops,1,1,1,1,1\n" + "1,1,1,1,1,1\n", "again.csv")
    expect(page.locator("#table [data-status=fitted]")).to_contain_text("Row 62, column 'a'")
    page.get_by_label("Also missing").fill("oops")
    page.get_by_label("Also missing").press("Enter")
    expect(page.locator("#notes")).to_contain_text("Dropped 1 of 62 rows")
    assert not page.get_by_label("e", exact=True).is_checked()

    page.get_by_role("link", name="Draw ridge against").click()
    assert laptop.settle().slot("response") == "progression"
    page.select_option("[data-field=data]", label="again.csv")
    assert (laptop.settle().slot("rows"), laptop.slot("inputs")) == ("61", "4")


@pytest.mark.server
def test_pasting_and_correcting_how_it_is_read(laptop):
    page = laptop.open("data").page
    page.get_by_role("button", name="Paste").click()
    page.fill("#pasted", "a;b;y\n1,250;3;4\n2,500;1;9\n3,125;8;2\n4,375;2;7\n5,625;5;5\n")
    page.get_by_role("button", name="Use this table").click()
    expect(page.locator("#table [data-status=fitted]")).to_contain_text("Choose the decimal mark")
    page.select_option("[data-field=decimal]", label="Comma")
    assert laptop.settle().table("preview")[0] == ["2", "1.25", "3", "4"] and laptop.slot("rows") == "5"
    page.get_by_text("The top of the file, as it stands").click()
    page.get_by_label("Use row 2 as the header").click()
    assert laptop.settle().slot("rows") == "4"


@pytest.mark.server
def test_a_long_fit_can_be_cancelled_or_replaced_and_others_see_nothing(visitor):
    owner, other = visitor().open("data"), visitor()
    owner.page.select_option("[data-field=data]", label="1,000 inputs")
    owner.page.locator("#model").get_by_role("button", name="More").click()
    owner.settle().page.locator("[data-field=mc_reps]").fill("90")
    owner.page.keyboard.press("Enter")
    status = owner.page.locator("#model [data-status=fitted]")
    expect(status.locator("progress[value]")).to_be_visible()
    status.get_by_role("button", name="Cancel").click()
    expect(status).to_contain_text("Cancelled")
    status.get_by_role("button", name="Try again").click()
    upload(owner.type("mc_reps", "1"), table_text())
    assert coefficients(owner) == expected(sc.lasso(X, Y, cv=10))

    owner.page.wait_for_url("**data=own**")
    other.open("data?" + urlsplit(owner.page.url).query)
    assert other.slot("response") == "progression" and "cannot hold an uploaded table" in other.page.inner_text(
        "#notices"
    )


@pytest.mark.server
def test_after_a_restart_the_table_is_sent_again(visitor, start_server):
    first = start_server()
    laptop = visitor(first.url).open("data")
    upload(laptop, table_text()).page.select_option("#response", label="$$x$$")
    before = coefficients(laptop.settle())
    first.terminate()
    first.wait()
    start_server("--port", urlsplit(first.url).port)
    laptop.page.wait_for_function("lab.connection.store.state.session === 2", timeout=40_000)
    expect(laptop.page.locator("#table [data-status=resend]")).to_have_attribute("data-state", "done")
    assert coefficients(laptop.type("header", "1")) == before and laptop.slot("response") == "$$x$$"
    assert b"$$x$$" not in download(laptop, "Coefficients")
    laptop.problems[:] = [problem for problem in laptop.problems if "websocket" not in problem.lower()]


def test_a_teaching_link_holds_its_view_on_a_phone(phone):
    data = sc.datasets.diabetes()
    fit = sc.ridge(data.X[:, [0, 1, 3]], data.X[:, 2], cv=5)
    phone.open("data?response=3&inputs=1-4&penalty=ridge&folds=5").show("validation")
    assert coefficients(phone) == expected(fit)
    start = phone.centre(phone.page.locator("#figure-validation .handle"))
    phone.swipe(start, (phone.pixel("validation", np.log10(fit.lambdas[85]), 0)[0], start[1]))
    assert coefficients(phone) == expected(fit, 85)
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 375


@pytest.mark.server
def test_an_uploaded_table_fits_a_phone(phone):
    assert upload(phone.open("data"), table_text()).page.evaluate("document.documentElement.scrollWidth") == 375


def test_the_pairs_figures_load_in_sight_and_its_link_matches_without_standardising(laptop):
    page = laptop.open("data?standardize=0&lam=30").page
    page.locator("#pair").scroll_into_view_if_needed()
    page.select_option("#second", label="bp")
    page.select_option("#first", label="bmi")
    expect(page.locator("#pair .outcome")).to_contain_text("β₁ is for bmi, and β₂ for bp.")
    for inside, outside in [("ols1", "b1"), ("ols2", "b2")]:
        drawn = page.locator("#pair iframe").content_frame.locator(f"[data-slot={inside}]").first
        expect(drawn).to_have_text(laptop.slot(outside))
    laptop.open(page.locator("#pair-link").evaluate("link => link.href").removeprefix(laptop.root))
    solution = laptop.source("plane", "solution")
    assert 0.5 < solution["x"][0] / laptop.settings()["b1"] < 1 and solution["y"][0] > 0


def stale(page):
    return page.locator("[data-stale]").evaluate_all("all => all.map(it => it.id)")


@pytest.mark.server
def test_what_belongs_to_another_table_is_marked_or_gone(laptop):
    page = laptop.open("data").page
    upload(laptop, table_text(list("abcde"), "y")).show("comparison")
    upload(laptop, table_text(list("fghij"), "y") + "oops,1,1,1,1,1\n1,1,1,1,1,1\n", "messy.csv")
    # The comparison is asked for too, if it is still in sight.
    assert stale(page)[:3] == ["summary", "model", "predictions"] and laptop.table("methods") == []
    page.locator("#comparison").scroll_into_view_if_needed()
    expect(page.locator("#comparison [data-status=compared]")).to_contain_text("'oops' is not a number")
    page.get_by_label("Also missing").fill("oops")
    page.get_by_label("Also missing").press("Enter")
    assert len(laptop.settle().show("comparison").table("methods")) == 6 and stale(page) == []


@pytest.mark.server
def test_reading_choices_belong_to_one_file(laptop):
    page, rows = laptop.open("data").page, [list("abcdey"), *np.column_stack([X, Y]).tolist()]
    upload(laptop, workbook(First=sheet(rows[:30]), Second=sheet(rows)), "book.xlsx")
    page.select_option("#sheet", "Second")
    assert laptop.settle().slot("rows") == "60"
    page.select_option("[data-field=decimal]", label="Comma")
    laptop.type("header", "1").page.get_by_label("e", exact=True).uncheck()
    upload(laptop, "A title\n" + table_text(list("abcde"), "y"))
    assert coefficients(laptop) == expected(sc.lasso(X[:, :4], Y, cv=10))


@pytest.mark.server
def test_a_refused_file_changes_nothing_and_can_be_read_another_way(laptop):
    page = laptop.open("data").page
    upload(laptop, table_text(list("abcde"), "y")).page.select_option("#response", label="b")
    before = coefficients(laptop.settle())
    upload(laptop, "a,b,y\n", "bare.csv", expected="no rows of data")
    upload(laptop, table_text(["広さ、", *"bcde"], "y").encode("cp932"), "tokyo.csv", expected="Name its encoding")
    assert coefficients(laptop) == before and stale(page) == [] and laptop.slot("response") == "b"
    page.select_option("#refused [name=encoding]", "cp932")
    expect(page.locator("#coefficients")).to_contain_text("広さ、")
    expect(page.locator("#refused")).to_be_hidden()
    expect(page.locator("#notes")).to_contain_text("cp932")


STORED = """async () => {
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await done(indexedDB.open("shrinkage-lab-tables"));
  return (await done(database.transaction("files").objectStore("files").getAll())).map((it) => [...it]);
}"""


@pytest.mark.server
def test_the_table_lasts_as_long_as_the_tab_and_no_other_tab_can_read_it(laptop):
    page, text = laptop.open("data").page, table_text(list("abcde"), "secret")
    upload(laptop, text).page.get_by_label("e", exact=True).uncheck()
    page.get_by_role("radio", name="Ridge").check()
    wanted = expected(sc.ridge(X[:, :4], Y, cv=10))

    def is_back():
        expect(page.locator("#summary")).to_contain_text("Fitting secret", timeout=20_000)
        assert coefficients(laptop.settle()) == wanted and page.inner_text("#notices") == ""
        expect(page.locator("[data-field=data] option:checked")).to_have_text("private.csv")

    is_back()
    page.reload()
    is_back()
    laptop.open("why").page.go_back()
    is_back()
    laptop.open("why").page.locator("header").get_by_role("link", name="Your data").click()
    is_back()
    page.wait_for_url("**data=own**")
    address = page.url
    assert laptop.open("data?data=six&penalty=ridge").slot("inputs") == "6"
    page.select_option("[data-field=data]", label="private.csv")
    is_back()

    other = laptop.context.new_page()
    other.goto(address)
    expect(other.locator("#notices")).to_contain_text("cannot hold an uploaded table", timeout=20_000)
    expect(other.locator("#summary")).to_contain_text("Fitting progression", timeout=20_000)
    [stored] = other.evaluate(STORED)
    assert len(stored) == len(text) and len(set(stored)) > 240
    assert "private" not in other.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_the_cipher_gives_the_standards_stream(laptop):
    stream = """async ([key, block]) => {
      const { chacha20 } = await import(new URL("chacha20.js", document.querySelector("link[data-starts]").href));
      return [...chacha20(new Uint8Array(72), key, block)];
    }"""
    page = laptop.open("data").page  # RFC 8439, appendix A.1, vectors 1 to 3
    zero, one = (bytes(page.evaluate(stream, case)).hex() for case in ([[0] * 8, 0], [[0] * 7 + [1 << 24], 1]))
    assert (zero[:16], zero[128:], one[:16]) == ("76b8e0ada0f13d90", "9f07e7be5551387a", "3aeb5224ecf84992")


@pytest.mark.server
def test_the_paste_key_takes_a_table_and_elastic_net_suits_it(laptop):
    page = laptop.open("data").page
    laptop.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", table_text(list("abcde"), "y", "\t"))
    page.keyboard.press("ControlOrMeta+V")
    expect(page.locator("#summary")).to_contain_text("on 60 rows", timeout=20_000)
    page.get_by_role("radio", name="Elastic net").check()
    assert coefficients(laptop.settle()) == expected(sc.elastic_net(X, Y, l1_ratio=sc.default_l1_ratio(Y), cv=10))
    page.locator("#model").get_by_role("button", name="More").click()
    page.get_by_label("Suit α to the response").uncheck()
    for penalty in ("Lasso", "Elastic net"):
        page.get_by_role("radio", name=penalty).check()
    assert laptop.settle().slot("alpha") == "0.5"
    page.get_by_label("Your own λ values").fill("1,10")
    page.keyboard.press("Enter")
    expect(page.locator("#model [data-status=fitted]")).to_contain_text("one number or several")


@pytest.mark.server
def test_while_the_network_is_down_old_results_are_marked_and_an_upload_waits(visitor, server):
    with SlowLink(server.url, 0.01) as link:
        laptop = visitor(link.url).open("data")
        page = upload(laptop, table_text(list("abcde"), "y")).show("paths").page
        link.cut = True
        page.get_by_role("radio", name="Elastic net").check()
        expect(page.locator("#model")).to_have_attribute("data-stale", "")
        expect(page.locator("#model").get_by_role("button", name="Cancel")).to_be_in_viewport()
        page.set_input_files("#file", {"name": "new.csv", "mimeType": "text/csv", "buffer": table_text().encode()})
        expect(page.locator("[data-status=upload]")).to_contain_text("The connection was lost", timeout=30_000)
        link.cut = False
        expect(page.locator("#summary")).to_contain_text("</script>y", timeout=40_000)
        assert stale(laptop.settle().page) == []
        laptop.page.close()
    laptop.problems[:] = [problem for problem in laptop.problems if "websocket" not in problem.lower()]
