import dataclasses
import fnmatch
import os
import re
import shutil
import subprocess
import sys

from markdown_it import MarkdownIt
from pypdf import PdfReader

from ecbench.analysis.across_runs import compare
from ecbench.report.pages.comparison import write_comparison
from ecbench.report.pages.study import write_report
from ecbench.report.tables.floats import to_latex
from ecbench.report.tables.model import Entry, Table, label
from ecbench.report.text import study_key
from report.support import HOSTILE, pdflatex, simulate, view
from simulator import grid, make_claim


def contents(folder):
    paths = [folder / "report.html", *folder.glob("tables/*"), *folder.glob("figures/*")]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_a_redraw_elsewhere_gives_the_same_bytes(hostile, tmp_path):
    copy = shutil.copytree(
        hostile.folder, tmp_path / "copy", ignore=shutil.ignore_patterns("figures", "tables")
    )
    (tmp_path / "matplotlibrc").write_text("figure.facecolor: red\nsavefig.bbox: tight\nsavefig.dpi: 30\n")
    program = "import sys, ecbench, ecbench.report as r; r.write_report(ecbench.load(sys.argv[1]))"
    changed = {"PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo", "LC_ALL": "C"}
    done = subprocess.run(
        [sys.executable, "-c", program, copy], cwd=tmp_path, env=os.environ | changed, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert contents(copy) == contents(hostile.folder)


def test_names_stay_inside_their_folders_and_apart(hostile):
    names = contents(hostile.folder).keys()
    for pattern, count in {"tables/up-p-256-??????.md": 2, "figures/etc-??????.pdf": 1}.items():
        assert len(fnmatch.filter(names, pattern)) == count
    assert sorted(path.name for path in hostile.folder.parent.iterdir()) == ["a b#%?", "index.html"]


def test_stale_files_go_and_the_user_s_own_stay(tmp_path, no_drawing):
    cells = grid(method=["binary", "naf"])
    study = simulate(
        tmp_path, cells, figures=[view(cells, "old", kind="bars")], tables=[view(cells, "old")]
    ).study
    write_report(study)
    assert len(list(tmp_path.glob("*/old.*"))) == 5
    (tmp_path / "figures" / "mine.pdf").touch()
    write_report(dataclasses.replace(study, plan=study.plan | {"figures": [], "tables": []}))
    assert list(tmp_path.glob("*/old.*")) == []
    assert (tmp_path / "figures" / "mine.pdf").exists()


def test_text_stays_text_in_markdown(hostile):
    source = min(hostile.folder.glob("tables/up-p-256-??????.md")).read_text()
    tokens = MarkdownIt().enable("table").parse(source)
    inlines = [token.children for token in tokens if token.type == "inline"]
    assert [[child.content for child in children] for children in inlines].count(
        [" ".join(HOSTILE.split())]
    ) == 1


def test_text_stays_text_in_latex_and_a_long_table_breaks_over_pages(hostile, tmp_path):
    shutil.copytree(hostile.folder / "tables", tmp_path, dirs_exist_ok=True)
    rows = [[label(f"[{number}]"), Entry("1.0", "0.1")] for number in range(100)]
    (tmp_path / "long.tex").write_text(to_latex(Table("long", HOSTILE, "", [("a",), ("b",)], rows), "long"))
    inputs = "".join(rf"\input{{{path.stem}}}\clearpage" for path in sorted(tmp_path.glob("*.tex")))
    preamble = r"\documentclass{article}\usepackage{booktabs,graphicx,longtable}"
    (tmp_path / "main.tex").write_text(preamble + r"\begin{document}" + inputs + r"\end{document}")
    pdflatex(tmp_path / "main.tex")
    text = "".join("".join(page.extract_text().split()) for page in PdfReader(tmp_path / "main.pdf").pages)
    assert all(piece in text for piece in ("alert(1)>%&#1", "[U+0416]", "{{7*7}}", "[99]"))


def test_a_comparison_shows_where_the_best_changes(tmp_path):
    cells = grid(backend=["gmp", "ntl"])
    runs = {"old": [100, 200], "<new>": [400, 200]}
    studies = {
        name: [simulate(tmp_path / str(n), cells, times).study]
        for n, (name, times) in enumerate(runs.items())
    }
    write_comparison(compare(studies), tmp_path / "both")
    page = (tmp_path / "both" / "report.html").read_text()
    assert all(
        words in page for words in ("&lt;new&gt; takes 2.0", "clearly changes for 1 of 1 task", "not paired")
    )
    assert "| backend ntl | " in (tmp_path / "both" / "tables" / "simulated-best.md").read_text()
    assert len(list((tmp_path / "both" / "figures").iterdir())) == 6


def test_studies_named_in_other_scripts_keep_their_keys_apart():
    names = ["окна", "кривые", "окна-256", "кривые-256", "256", "+", "-"]
    assert len(set(map(study_key, names))) == len(names)
    assert study_key("Fenêtres 2") == "fenetres-2"


def named_in(folder, curves, claims, tables):
    """The tables' files and the macros of a study with these names, each with what it stands for."""
    cells = grid(curve=curves, bits=256, method=["naf", "binary"])
    ranges = {"C_1": [1, 2], "C.1": [3, 4], "B 2": [5, 6], "два": [7, 8]}
    study = simulate(
        folder,
        cells,
        [3e3 * 1000 ** len(each["curve"]) for each in cells],
        claims=[make_claim(cells, {"method": "binary"}, {"method": "naf"}, ranges[c], id=c) for c in claims],
        tables=[view(cells, name, title=f"mine: {name}") for name in tables],
    ).study
    write_report(study)
    titles = {path.stem: path.read_text().splitlines()[0] for path in folder.glob("tables/*.md")}
    keys = re.findall(r"simulated/(.*?)\}\{(.*)\}", (folder / "tables" / "macros.tex").read_text())
    return (
        {name: title for name, title in titles.items() if "mine" in title}
        | {key: text for key, text in keys if key.endswith("/published")}
        | {key: text.split()[-1] for key, text in keys if key.startswith("time/")}
    )


def test_keys_depend_on_the_names_and_not_on_their_order(tmp_path, no_drawing):
    names = [["ю", "曲线"], ["C_1", "C.1", "B 2", "два"], ["время", "比较", "Verdicts", "a_b", "a.b"]]
    forwards = named_in(tmp_path / "forwards", *names)
    assert forwards == named_in(tmp_path / "backwards", *(each[::-1] for each in names))
    assert len(forwards) == 4 + 4 + 5
    assert (forwards["verdicts"], forwards["b-2/published"]) == ("### mine: Verdicts", "5 to 6")
    fewer = named_in(tmp_path / "fewer", names[0], ["два"], ["比较"])
    assert fewer.items() <= forwards.items()


def test_a_table_or_figure_with_nothing_to_show_is_named(tmp_path, no_drawing, capsys):
    cells = grid(method=["binary", "naf"])
    tables = [view([], "empty"), view(cells, "sizes", value=["table-bytes"])]
    write_report(
        simulate(
            tmp_path,
            cells,
            tables=tables,
            figures=[view(cells, "lone", kind="bars", pairs=[], value=["ratio"])],
        ).study
    )
    for text in (capsys.readouterr().err, (tmp_path / "report.html").read_text()):
        assert "table “empty” is left out, as its filter matches no cell" in text
        assert "table “sizes” is left out, as none of its cells has a value to show for table-bytes" in text
        assert "figure “lone” is left out, as none of its cells has a baseline that ran" in text


def test_the_terminal_does_not_repeat_a_note_of_the_plan(tmp_path, no_drawing, capsys):
    study = simulate(tmp_path, grid(method=["binary", "naf"]), tables=[view([], "empty")]).study
    study.plan["remarks"] = ['table "empty", filter: {method: wnaf} matches no cell']
    write_report(study)
    assert "empty" not in capsys.readouterr().err
    assert "table “empty” is left out" in (tmp_path / "report.html").read_text()
