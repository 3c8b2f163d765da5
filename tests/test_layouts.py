"""Tables in awkward layouts are read rightly or asked about. Ordinary ones raise no question."""

import csv
import gzip
import re
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from helpers import DATA
from helpers.tables import corners, read_table, save_scores, select_measurements, source

LAYOUTS = Path(__file__).parent / "layouts"
READING = {
    "header",
    "lines",
    "columns",
    "samples",
    "gaps",
    "replace",
    "quotes",
    "encoding",
    "flags",
}
RANDOM = np.random.default_rng(0)
PLAIN = pd.DataFrame(RANDOM.normal(20, 4, (12, 4)).round(2), columns=list("abcd"))
NAMED = PLAIN.set_axis([f"p{i}" for i in range(12)]).rename_axis("plant")


def select(path, **settings):
    reading = {name: settings.pop(name) for name in READING & set(settings)}
    table = read_table(path, **reading)
    selection = select_measurements(table, **settings)
    assert "one sample" in corners(table, selection)._repr_html_()
    return selection


def following_the_advice(path, *wanted):
    """Try the file, and then again with the first setting of each name that its error offers."""
    with pytest.raises(ValueError) as question:
        select(path)
    message = str(question.value)
    assert len(message) < 600
    value = r"""(\[.*?\]|\(.*?\)|\{.*?\}|".*?"|'.*?'|\w+)"""
    return select(path, **{n: eval(re.search(f"{n}={value}", message)[1]) for n in wanted})


@pytest.fixture
def file(tmp_path):
    def file(text):
        (tmp_path / "table.csv").write_text(text, encoding="utf-8")
        return tmp_path / "table.csv"

    return file


@pytest.mark.parametrize(
    "name, shape, first",
    [
        ("years-as-header.csv", (8, 12), "1990"),
        ("three-line-header.tab", (10, 4), "a"),
        ("logger.dat", (8, 3), "BattV"),
        ("settings-above.csv", (3, 3), "a"),
        ("numpy-savetxt.txt", (3, 3), "length"),
        ("comment-above.csv", (3, 2), "length"),
        ("comment-within.csv", (6, 2), "a"),
        ("doubled-tabs.txt", (12, 4), "column 1"),
        ("late-trailing-comma.csv", (151, 3), "length"),
        ("zipped.csv.gz", (8, 3), "length"),
        ("mean-sd-se.csv", (3, 2), "a"),
        ("a-row-named-max.csv", (4, 2), "a"),
        ("spaces-in-names.txt", (3, 2), "length (mm)"),
        ("group-in-numbers.csv", (9, 3), "length"),
        ("one-windows-letter.csv", (3, 2), "size µm"),
    ],
)
def test_read_without_a_question(name, shape, first):
    data = select(LAYOUTS / name).data
    assert (data.shape, data.columns[0]) == (shape, first)


@pytest.mark.parametrize(
    "name, settings, shape, first",
    [
        ("second-header-row.csv", ["header"], (3, 2), "400"),
        ("spectra-two-axes.csv", ["header"], (8, 12), "900"),
        ("ditto-marks.tsv", ["quotes"], (4, 2), "a"),
        ("two-tables.csv", ["lines"], (12, 3), "a"),
        ("genes-in-rows.tsv", ["samples"], (6, 40), "g0"),
        ("genes-annotated.tsv", ["samples"], (6, 40), "g0"),
        ("samples-in-columns.csv", ["samples"], (6, 15), "m0"),
        ("gap-code.csv", ["gaps"], (56, 4), "a"),
        ("gap-code.csv", ["keep_values"], (60, 4), "a"),
        ("scattered-gaps.csv", ["remedy"], (30, 40), "q0"),
        ("below-limit.csv", ["replace"], (15, 4), "Cu"),
        ("below-limit-first-row.csv", ["replace"], (4, 2), "Pb"),
        ("id-and-class.data", ["label", "leave_out"], (30, 4), "column 2"),
        ("id-and-class.data", ["keep"], (30, 6), "column 1"),
    ],
)
def test_a_question_names_the_setting_that_settles_it(name, settings, shape, first):
    data = following_the_advice(LAYOUTS / name, *settings).data
    assert (data.shape, data.columns[0]) == (shape, first)
    assert np.isfinite(data.to_numpy()).all()


def test_what_is_read_from_those_files():
    assert (
        select(LAYOUTS / "group-in-numbers.csv").labels.tolist() == np.repeat([1, 2, 3], 3).tolist()
    )
    turned = select(LAYOUTS / "samples-in-columns.csv", samples="columns")
    assert "".join(turned.labels) == "AAABBB"
    assert turned.row_names.tolist() == [f"s{i}" for i in range(1, 7)]
    assert turned.data["m0"].tolist() == [11.31, 10.38, 14.12, 10.43, 12.89, 10.55]
    limits = following_the_advice(LAYOUTS / "below-limit-first-row.csv", "replace")
    assert limits.data.iloc[0].tolist() == [0.25, 0.05]
    japanese = select(LAYOUTS / "late-japanese.csv")
    assert japanese.labels.iloc[-1] == "東京都の測定データです"
    assert "encoding CP932 is a guess" in japanese.notes[0]
    assert read_table(LAYOUTS / "one-windows-letter.csv", encoding="cp1251").columns[1] == "width"


@pytest.mark.parametrize("with_ids", [True, False])
def test_answers_in_words(file, with_ids):
    answers = pd.read_csv(LAYOUTS / "answers-in-words.csv", index_col="id")
    path = file(answers.to_csv(index=with_ids))
    with pytest.raises(ValueError, match="code them as numbers.*replace={'"):
        select(path)
    scale = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
    data = select(path, replace={word: i + 1 for i, word in enumerate(scale)}).data
    assert_array_equal(data, answers.map(scale.index) + 1)


@pytest.mark.parametrize(
    "texts, settings",
    [
        (["0492", "0493", "1001", "0007"], {}),
        (["123456789012345671", "123456789012345672", "", "5"], {}),
        (["NA", "EU", "None", "n/a"], {}),
        (["1.10", "1.1", "1.100", "2"], {"label": "tag"}),
        (["1.10", "NA", "1e3", "-2"], {"leave_out": ["tag"]}),
        (["TRUE", "FALSE", "TRUE", "true"], {}),
        (["two  spaces", 'a "b", c', "two\nlines", "+"], {}),
    ],
)
def test_text_reaches_the_saved_file_unchanged(file, tmp_path, texts, settings):
    selection = select(file(PLAIN.assign(tag=texts * 3).to_csv(index=False)), **settings)
    assert selection.data.shape == (12, 4)
    if "label" in settings or "EU" in texts:
        assert selection.labels.tolist() == texts * 3
    saved = save_scores(np.zeros((12, 1)), selection, tmp_path / "scores.csv")
    with saved.open(encoding="utf-8-sig", newline="") as lines:
        assert [row["tag"] for row in csv.DictReader(lines)] == texts * 3


def test_a_changed_table_or_file_never_gets_other_text(file):
    path = file(PLAIN.assign(dose=["1.10", "2.20"] * 6).to_csv(index=False))
    table = read_table(path)
    table.loc[2, "dose"] = 7.5
    labels = select_measurements(table.iloc[::-1], label="dose").labels
    assert labels.loc[[2, 3, 4]].tolist() == [7.5, "2.20", "1.10"]
    path.write_text("x,y\n1,2\n", encoding="utf-8")
    assert select_measurements(table, label="dose").labels.loc[3] == 2.2


SUMMARIES = {
    "Std Dev": PLAIN.std(),
    "Écart type": PLAIN.std(ddof=0),
    "平均": PLAIN.mean(),
    "": PLAIN.sum(),
    "Fehler": PLAIN.sem(),
}


@pytest.mark.parametrize("on_top", [False, True])
@pytest.mark.parametrize("name", [*SUMMARIES, "all of describe"])
def test_summaries_in_any_language(file, name, on_top):
    extra = SUMMARIES[name].to_frame(name).T if name in SUMMARIES else PLAIN.describe()
    parts = [extra.round(2), NAMED] if on_top else [NAMED, extra.round(2)]
    assert_array_equal(select(file(pd.concat(parts).to_csv())).data, PLAIN)


@pytest.mark.parametrize("statistics", [["mean", "std"], ["sum", "mean"]])
@pytest.mark.parametrize("n, d", [(12, 2), (5, 4)])
def test_summaries_of_a_small_table_with_no_names_to_go_by(file, statistics, n, d):
    samples = PLAIN.iloc[:n, :d]
    table = pd.concat([samples, samples.agg(statistics).round(3)])
    assert_array_equal(select(file(table.to_csv(index=False))).data, samples)


@pytest.mark.parametrize("n, d", [(12, 2), (5, 4)])
def test_extremes_that_could_be_samples_are_asked_about(file, n, d):
    samples = PLAIN.iloc[:n, :d]
    table = pd.concat([samples, samples.agg(["min", "max", "mean"]).round(3)])
    with pytest.raises(ValueError, match=rf"may be a summary.*leave_out_rows=\[{n + 2}"):
        select(file(table.to_csv(index=False)))


@pytest.mark.parametrize("names", [(0, 1), (900, 902.5), (7310, 1288, 5120)])
def test_a_short_header_of_numbers_is_never_a_sample(file, names):
    counts = (10 * PLAIN).round().iloc[:, : len(names)].set_axis(names, axis=1)
    path = file(counts.to_csv(index=False))
    assert_array_equal(following_the_advice(path, "header").data, counts)


def test_a_negative_code_among_large_amounts(file):
    table = (1000 * PLAIN.assign(a=2.0 ** np.arange(12))).round()
    table.iloc[[3, 7], 0] = -99.9
    data = following_the_advice(file(table.to_csv()), "gaps").data
    assert_array_equal(data, table.drop([3, 7]))


def test_settings_above_a_table_with_no_names_are_not_its_row_names(file):
    path = file(
        "Device;X1\nMode;fast\n\n"
        + PLAIN[list("abc")].to_csv(None, sep=";", header=False, index=False)
    )
    assert_array_equal(following_the_advice(path, "header").data, PLAIN[list("abc")])


def test_subtotals_and_rows_by_name(file):
    halves = [
        NAMED[:6],
        NAMED[:6].sum().to_frame("Nord").T,
        NAMED[6:],
        NAMED[6:].sum().to_frame("Süd").T,
    ]
    path = file(pd.concat(halves).round(2).to_csv())
    assert_array_equal(select(path).data, PLAIN)
    assert len(select(path, keep_rows=["Nord", "Süd"]).data) == 14
    assert_array_equal(select(path, leave_out_rows=["p11", 15]).data, PLAIN[:11])
    with pytest.raises(ValueError, match="no row 'World'"):
        select(path, leave_out_rows=["World"])


def test_a_total_that_does_not_add_up_is_asked_about(file):
    path = file(NAMED.to_csv() + "Total,900,800,700,950\n")
    assert_array_equal(following_the_advice(path, "leave_out_rows").data, PLAIN)
    assert len(following_the_advice(path, "keep_rows").data) == 13


WORLD_BANK = (
    '"Data Source","World Development Indicators",\n\n"Last Updated Date","2024-06-28",\n\n'
)


@pytest.mark.parametrize("scale", [1, 100, 1e6])
@pytest.mark.parametrize("above", ["", WORLD_BANK])
def test_years_above_rows_that_rise_too(file, above, scale):
    values = (scale * (RANDOM.uniform(15, 25, (9, 1)) + RANDOM.random((9, 14)).cumsum(1))).round(1)
    table = pd.DataFrame(values, [f"Land {c}" for c in "ABCDEFGHI"], range(1960, 1974))
    text = table.assign(**{"1974": np.nan, "": np.nan}).to_csv(index_label="Country Name")
    assert_array_equal(select(file(above + text)).data, values)


def test_a_first_row_that_rises_alone_is_a_sample(file):
    values = RANDOM.normal(60, 9, (9, 14)).round(2)
    values[0] = np.linspace(55, 68, 14)
    table = pd.DataFrame(values, [f"Land {c}" for c in "ABCDEFGHI"], range(1960, 1974))
    assert_array_equal(select(file(table.to_csv())).data, values)


@pytest.mark.parametrize("code", [-999, -99.99, 9999, -200])
def test_codes_for_gaps(file, code):
    table = PLAIN.copy()
    table.iloc[3, 1] = table.iloc[7, 2] = code
    assert_array_equal(following_the_advice(file(table.to_csv()), "gaps").data, PLAIN.drop([3, 7]))


def test_every_remedy_leaves_the_shape_that_it_promises(file):
    values = RANDOM.normal(size=(30, 2000)).round(2)
    values[RANDOM.random(values.shape) < 0.002] = np.nan
    path = file(pd.DataFrame(values).add_prefix("g").to_csv(index=False))
    with pytest.raises(ValueError, match="rows are complete") as question:
        select(path)
    offers = re.findall(r'remedy="(.*?)" \w+ (\d+) × ([\d,]+)', str(question.value))
    assert {"drop columns", "fill"} <= {remedy for remedy, _, _ in offers}
    for remedy, n, d in offers:
        assert select(path, remedy=remedy).data.shape == (int(n), int(d.replace(",", "")))


@pytest.mark.parametrize("seed", range(20))
def test_sparse_counts_have_no_summaries(file, seed):
    random = np.random.default_rng(seed)
    counts = random.negative_binomial(0.3, 0.2, (40, 25)) * (random.random((40, 1)) < 0.7)
    path = file(pd.DataFrame(counts).add_prefix("sp").to_csv(index=False))
    assert len(select(path).data) == 40


def test_flags_after_numbers(file):
    text = NAMED.astype(str)
    text.iloc[1, 1] += " bp"
    text.iloc[5, 2] += "*"
    text.iloc[11] = [":", ": c", "1.5", "2.5"]
    assert_array_equal(following_the_advice(file(text.to_csv(sep="\t")), "flags").data, PLAIN[:11])


def test_group_names_above_the_names(file):
    body = NAMED.to_csv(header=False)
    data = select(file(f"plant,Spring,,Autumn,\n,N,P,N,P\n{body}")).data
    assert data.columns.tolist() == ["Spring N", "Spring P", "Autumn N", "Autumn P"]


@pytest.mark.parametrize("index", [NAMED.index, pd.Index(range(101, 113), name="id"), None])
def test_a_row_is_left_out_by_the_name_that_it_is_shown_with(file, index):
    path = file(PLAIN.to_csv(index=False) if index is None else PLAIN.set_axis(index).to_csv())
    name = select(path).row_names.iloc[4]
    assert_array_equal(select(path, leave_out_rows=[name]).data, PLAIN.drop(4))


def test_row_names_and_bands_are_no_measurements(file):
    table = PLAIN.set_axis(np.arange(1962.25, 1965.25, 0.25)).assign(
        age=["<25", "25-35", ">35"] * 4
    )
    assert_array_equal(select(file(table.to_csv() + "\x1a")).data, PLAIN)


def test_a_row_that_is_mostly_gaps_is_not_filled(file):
    table = PLAIN.copy()
    table.iloc[2, :3] = table.iloc[5, 0] = np.nan
    assert select(file(table.to_csv()), remedy="fill").data.index.tolist() == [2, 3, *range(5, 14)]


def test_any_part_of_a_sheet_can_be_stated(file):
    lines = [f"7,8,,{line},,9" for line in NAMED.to_csv().splitlines()]
    path = file("\n".join(["1,2,3,4,5,6,7,8"] * 300 + lines + ["5,5,5,5,5,5,5,5"]))
    data = select(path, header=301, lines=(302, 313), columns=(4, 8)).data
    assert_array_equal(data, PLAIN)
    assert (data.columns.tolist(), data.index[0]) == (list("abcd"), 302)


def test_spectra_in_columns(file):
    table = PLAIN.set_axis(range(400, 520, 10)).rename_axis("nm")
    data = select(file(table.to_csv(sep=";", decimal=",")), samples="columns").data
    assert_array_equal(data, PLAIN.T)
    assert data.columns[0] == "400"


def test_stated_columns_keep_their_names(file):
    path = file(NAMED.to_csv(sep=" ", index_label=False))  # one name short, as R writes it
    assert select(path, columns=(1, 4)).data.to_dict("list") == PLAIN[list("abc")].to_dict("list")
    turned = select(path, samples="columns", columns=(3, 5))
    assert_array_equal(turned.data, PLAIN.T[1:])
    assert turned.row_names.tolist() == list("bcd")
    assert turned.data.columns.tolist() == NAMED.index.tolist()


def test_lines_above_turned_data_describe_the_samples_even_in_numbers(file):
    path = file("nm,1.1,1.10,2.1,2.10\ndose,0,0,5,5\n" + NAMED.to_csv(header=False))
    selection = select(path, samples="columns", header=1, lines=(3, None))
    assert_array_equal(selection.data, PLAIN.T)
    assert selection.row_names.tolist() == ["1.1", "1.10", "2.1", "2.10"]
    assert selection.labels.tolist() == ["0", "0", "5", "5"]


def test_columns_that_are_unlike_the_samples_are_asked_about(file):
    random = np.random.default_rng(1)
    areas = (random.lognormal(10, 2, (40, 1)) * random.uniform(0.7, 1.3, (40, 5))).round()
    peaks = pd.DataFrame(random.uniform(1, 900, (40, 2)).round(2), columns=["Masse", "Zeit"])
    path = file(peaks.join(pd.DataFrame(areas).add_prefix("s")).rename(index="P{}".format).to_csv())
    with pytest.raises(ValueError, match=r"'Masse', 'Zeit' may be no sample.*columns=\(4, 8\)"):
        select(path, samples="columns")
    assert_array_equal(select(path, samples="columns", columns=(4, 8)).data, areas.T)
    assert len(select(path, samples="columns", columns=(1, 8)).data) == 7


@pytest.mark.parametrize("comment", ["# 1.25 0.03 7", "#9.1 8.2 7.3 6.4", "# lamp was changed"])
@pytest.mark.parametrize("line", [2, 6, 13])
def test_comments_among_spaces(file, comment, line):
    lines = PLAIN.to_csv(sep=" ", index=False).splitlines()
    lines.insert(line, comment)
    assert_array_equal(select(file("\n".join(lines))).data, PLAIN)


def test_a_blank_among_spaces_is_asked_about(file):
    table = NAMED.copy()
    table.iloc[4, 0] = np.nan
    with pytest.raises(ValueError, match="line 6 has fewer than 5 cells"):
        select(file(table.reset_index().to_string(index=False, na_rep="")))
    path = file(table.iloc[:, ::-1].reset_index().to_string(index=False, na_rep="NA"))
    assert len(select(path).data) == 11


def test_a_footer_with_a_number_in_it(file):
    path = file(PLAIN.to_csv(sep=" ", index=False) + "Elapsed time 12.5 s\n")
    assert_array_equal(following_the_advice(path, "leave_out_rows").data, PLAIN)


def test_a_column_that_is_mostly_below_detection_is_asked_about(file):
    path = file(PLAIN.assign(Cd=["n.d.", "n.d.", 0.4] * 4).to_csv(index=False))
    with pytest.raises(ValueError, match="'Cd' holds numbers"):
        select(path)
    assert select(path, replace={"n.d.": 0.1}).data["Cd"].tolist() == [0.1, 0.1, 0.4] * 4


def test_two_tables_side_by_side(file):
    path = file(PLAIN.assign(**{"": np.nan}, x=PLAIN["a"][:8] + 1).to_csv(index=False))
    assert_array_equal(following_the_advice(path, "columns").data, PLAIN)
    path = file(PLAIN.assign(**{"": np.nan}, x=PLAIN["a"] + 1).to_csv(index=False))
    assert select(path).data.shape == (12, 5)


@pytest.mark.parametrize("above", ["TOA5,1234,CR1000,5678", "Run,7,,\nPlace,Oxford,,"])
def test_details_above_the_names_are_not_the_names(file, above):
    text = f"{above}\na,b,c,d,\nmm,mm,g,g,\n" + PLAIN.to_csv(header=False, index=False)
    assert select(file(text)).data.columns.tolist() == list("abcd")


def test_an_outlier_does_not_make_a_middling_row_a_summary(file):
    a = [1.04, 0.425, 0.92, 0.785, 0.2, 529, 0.75, 4.05, 0.55, 0.28]
    b = [5.5, 6.4, 5.7, 3.5, 5, 680, 12.3, 17, 2.4, 1.9]
    assert len(select(file(pd.DataFrame({"a": a, "b": b}).to_csv(index=False))).data) == 10


def test_spaces_that_start_late_in_a_file(file):
    text = "kind,a,b\n" + "x,1.5,2\ny,3,4.5\n" * 200 + " x, 2.5, 7\ny, NA, 1\n"
    selection = select(file(text))
    assert (len(selection.data), set(selection.labels)) == (401, {"x", "y"})
    assert selection.data.iloc[-1].tolist() == [2.5, 7]


def test_a_row_near_a_common_median_is_a_sample(file):
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(0, 900, (101, 3)), columns=list("Luv"))
    table.loc[:40, ["u", "v"]] = random.normal(0, 1e-12, (41, 2))
    assert len(select(file(table.to_csv(index=False))).data) == 101


def test_a_visible_sheet_comes_before_a_hidden_one(tmp_path):
    book = openpyxl.Workbook()
    book.active.sheet_state = "hidden"
    for row in RANDOM.random((50, 9)).tolist():
        book.active.append(row)
    shown = book.create_sheet("Plants")
    for row in [["code", *"abcd"], *(["007", *row] for row in PLAIN.to_numpy().tolist())]:
        shown.append(row)
    book.active = shown
    book.save(tmp_path / "book.xlsx")
    selection = select(tmp_path / "book.xlsx")
    assert_array_equal(selection.data, PLAIN)
    assert set(selection.others["code"]) == {"007"}


def test_a_zipped_file_past_the_limit(tmp_path, monkeypatch):
    (tmp_path / "big.gz").write_bytes(gzip.compress(b"1,2\n" * 10_000))
    monkeypatch.setattr(source, "MAX_BYTES", 5000)
    with pytest.raises(ValueError, match="limit"):
        read_table(tmp_path / "big.gz")


def test_messages_stay_short_on_a_wide_table(file):
    wide = pd.DataFrame(RANDOM.normal(size=(8, 3000)).round(2)).add_prefix("gene ")
    wide.iloc[:, ::2] = 1
    path = file(wide.to_csv(index=False))
    assert len(" ".join(select(path).notes)) < 300
    with pytest.raises(ValueError) as error:
        select(path, label="kind")
    assert len(str(error.value)) < 400
    assert error.value._render_traceback_() == [str(error.value)]


def ordinary_table(random):
    n, d = random.choice([4, 6, 10, 30]), random.integers(2, 7)
    values = [
        random.integers(1, 6, (n, d)),
        random.normal(10, 2, (n, d)).round(1),
        random.lognormal(3, 1.5, (n, d)).round(2),
        random.poisson(random.uniform(2, 200, d), (n, d)),
    ][random.integers(4)]
    table = pd.DataFrame(values).add_prefix("m")
    return (
        table.sort_values("m1", ascending=random.random() < 0.5) if random.random() < 0.5 else table
    )


@pytest.mark.parametrize("seed", range(150))
def test_an_ordinary_table_passes_whole(file, seed):
    table = ordinary_table(np.random.default_rng(seed))
    data = select_measurements(read_table(file(table.to_csv(index=False)))).data
    assert_allclose(data, table.loc[:, table.nunique() > 1])


@pytest.mark.parametrize("by", ["body", "brain"])
@pytest.mark.parametrize("ascending", [True, False])
@pytest.mark.parametrize("header", [True, False])
def test_animals_sorted_by_weight(file, by, ascending, header):
    animals = pd.read_csv(DATA / "animals.csv", index_col=0).sort_values(by, ascending=ascending)
    assert_array_equal(select(file(animals.to_csv(header=header))).data, animals)
