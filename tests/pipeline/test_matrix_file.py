import io

import pytest

from extract.documents import Document, Label
from extract.domains.schema import Domain
from extract.errors import InputError
from extract.pipeline.model import Model
from extract.training.material import prepare
from extract.training.matrix_file import MAX_BYTES, read_matrix
from extract.training.recipe import TaggerRecipe
from extract.training.run import checkpoint_folder
from kg.cli.output import write_csv

CLEAN = "entity_type,Flood,Strike\nCITY,1234,0.5\nFIRM,0,7\n"


def documents(city="CITY"):
    def labels(*spans):
        return tuple(Label(id=type, type=type, start=start, end=end) for type, start, end in spans)

    return [
        Document(
            id=str(day),
            lang="en",
            text=f"Cork flooded and Acme struck on day {day}.",
            entities=labels((city, 0, 4), ("FIRM", 17, 21)),
            triggers=labels(("Flood", 5, 12), ("Strike", 22, 28)),
        )
        for day in range(8)
    ]


MATERIAL = prepare("c", documents(), [], None, 0)


@pytest.fixture
def read(tmp_path):
    def run(content, material=MATERIAL):
        (tmp_path / "m.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_matrix(tmp_path / "m.csv", material)

    return run


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ", "),
        "sep=;\nentity_type;Flood;Strike\nCITY;1234;0,5\nFIRM;0;7\n",
        "Mine,,\n,,\n,Strike,Flood,Total,\nFIRM,7,0,7,\n\nCITY,5E-1,1234,1234.5,\nTotal,7.5,1234,,\n",
        "Strike,Flood,entity_type\n0.5,1234,CITY\n7,0,FIRM\n",
        ",entity_type,Flood,Strike\n0,CITY,1234,.5\n1,FIRM,0,7\n",
        CLEAN.replace("\n", "\r") + "UNSEEN,1,1\r",
        "Flood and Strike by type\n\ntype,flood,strike\ncity,1234,.5\nfirm,0,7\nA note\n",
    ],
)
def test_a_matrix_reads_the_same_however_a_spreadsheet_saved_it(read, content):
    matrix = read(content)
    assert (matrix.entity_types, matrix.trigger_types) == (("CITY", "FIRM"), ("Flood", "Strike"))
    assert matrix.values == ((1234, 0.5), (0, 7))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no header names"),
        ("type,CITY,FIRM\nFlood,1,0\nStrike,0,1\n", "a row for each entity type"),
        (CLEAN.replace("FIRM", "FRIM"), "no row for FIRM"),
        (CLEAN.replace("Strike", "Stroke"), "no column for Strike"),
        (CLEAN + "CITY,1,1\n", "more than one row for CITY"),
        (CLEAN.replace("0.5", "0,5"), "Expected 3 fields in line 2, saw 4"),
        ("Mine\ntype,Flood,Strike,\n\nCITY,1234,0,5\nFIRM,0,7,\n", "line 4 has more cells"),
        (CLEAN.replace("1234", "1 234"), "line 2 has '1 234'"),
        (CLEAN.replace(",", "|"), "commas, semicolons or tabs"),
        (CLEAN.replace(",7", ""), "line 3 has ''"),
        *((CLEAN.replace("7", cell), f"line 3 has '{cell}'") for cell in ("", "-1", "nan", "1e999", "#REF!")),
        (CLEAN.replace("1234", '"1,234"'), "thousands or a decimal"),
        ("type;Flood;Strike\nCITY;1.234;5\nFIRM;0;7\n", "thousands or a decimal"),
        ("type,Flood,Strike\nCITY,0,0\nFIRM,0,0\n", "every number is 0"),
        (CLEAN.encode("utf-16"), "not UTF-8 text"),
        pytest.param(b"0" * (MAX_BYTES + 1), "5,000,000 bytes", id="huge"),
    ],
)
def test_a_matrix_that_cannot_be_trusted_is_refused_with_its_cause(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_rows_go_by_coarse_types_and_by_names_as_the_export_escapes_them(read):
    material = prepare("c", documents("TOWN"), [], Domain(name="d", coarse={"TOWN": "=PLACE"}), 0)
    columns = ["entity_type", "Flood", "Strike"]
    rows = [dict(zip(columns, row, strict=True)) for row in (("=PLACE", 1.125, 2), ("FIRM", 3, 4))]
    write_csv(columns, rows, file := io.StringIO())
    assert read(file.getvalue(), material).values == ((1.125, 2), (3, 4))


def test_checkpoints_go_by_the_values_in_the_file(read, tmp_path):
    clean, resaved, edited = (
        checkpoint_folder(tmp_path, MATERIAL, TaggerRecipe(matrix=read(content)))
        for content in (CLEAN, CLEAN.replace(",", ";"), CLEAN.replace("7", "8"))
    )
    assert clean == resaved != edited


def test_the_file_shapes_the_tagger_and_is_recorded_in_the_model(kg, tmp_path):
    (tmp_path / "c.jsonl").write_text("\n".join(d.model_dump_json() for d in documents()))
    manifests = []
    for content in CLEAN, CLEAN.replace("1234", "0"):
        (tmp_path / "m.csv").write_text(content)
        options = "--tagger", "bilstm", "--epochs", 5, "--folds", 0, "--matrix", tmp_path / "m.csv"
        result = kg("train", tmp_path / "c.jsonl", "-o", tmp_path / "model", *options)
        assert result.exit_code == 0, result.stderr
        manifests.append(Model.load(tmp_path / "model").manifest)
    assert manifests[0].training["recipe"]["matrix"]["values"] == [[1234, 0.5], [0, 7]]
    assert manifests[0].files["tagger.onnx"] != manifests[1].files["tagger.onnx"]


def test_a_misspelt_matrix_lists_the_choices(kg, tmp_path):
    result = kg("train", tmp_path, "-o", tmp_path / "model", "--matrix", "wlak")
    assert "'wlak' is neither a file nor one of none, direct, paper, walk" in result.stderr
