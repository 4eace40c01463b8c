"""What export-coreml writes, and what it leaves alone."""

import json
import plistlib
import struct
from dataclasses import replace

import pytest
from conftest import assert_refused, run_cli

import kbpredict
from kbpredict.export import manifest, sources
from kbpredict.modelfile.model import MODEL_FILE
from kbpredict.modelfile.runfolder import open_model


def export(model, folder, **options):
    return kbpredict.export_coreml(model, folder, **{"backend": "portable"} | options)


@pytest.mark.parametrize("backend", ["portable", "coreml"])
def test_one_back_end_carries_the_starter_in_8_mb_with_its_notices(tmp_path, backend):
    if backend == "coreml":
        pytest.importorskip("coremltools")
    result = run_cli("export-coreml", "-o", tmp_path, "--backend", backend)
    files = [path for path in (tmp_path / "Model").rglob("*") if path.is_file() and path.suffix != ".swift"]
    carried = sum(path.stat().st_size for path in files)
    assert carried <= 8_000_000 and f"{carried / 1e6:.2f} MB" in result.stdout
    assert any(path.name == "weight.bin" for path in files) == (backend == "coreml")
    if backend == "coreml":
        assert_refused(run_cli("suggest", tmp_path, "--text", "a"), "without weights")


def test_the_keyboard_asks_for_no_full_access_and_has_the_models_language(run, tmp_path):
    export(run, tmp_path, name="</string> & Co")
    plist = plistlib.loads((tmp_path / "Keyboard/Extension/Info.plist").read_bytes())
    assert plist["CFBundleDisplayName"] == "</string> & Co"
    attributes = plist["NSExtension"]["NSExtensionAttributes"]
    assert (attributes["RequestsOpenAccess"], attributes["PrimaryLanguage"]) == (False, "en-GB")
    assert export(run, tmp_path).kept == [] and "& Co" in (tmp_path / "Package.swift").read_text()


def test_the_app_has_what_the_app_store_asks_for(tmp_path):
    app = export("starter", tmp_path).folder / "Keyboard/App"
    assert (
        len(set(plistlib.loads((app / "Info.plist").read_bytes())["UISupportedInterfaceOrientations~ipad"]))
        == 4
    )
    icons = app / "Assets.xcassets/AppIcon.appiconset"
    png = (icons / json.loads((icons / "Contents.json").read_text())["images"][0]["filename"]).read_bytes()
    width, height, _, colour_type = struct.unpack(">IIBB", png[16:26])
    assert (width, height, colour_type) == (1024, 1024, 2)  # RGB: it may have no alpha


@pytest.mark.parametrize("name", ["", " ", "a\nb", "$(HOME)", "x" * 61])
def test_a_name_that_could_not_stay_text_is_refused(run, tmp_path, name):
    with pytest.raises(kbpredict.KbpredictError, match="cannot name a package"):
        export(run, tmp_path / "out", name=name)
    assert not (tmp_path / "out").exists()


def test_exporting_again_keeps_edits_and_new_files_and_replaces_the_rest(run, tmp_path):
    export(run, tmp_path)
    mine = [
        tmp_path / name for name in ("Package.swift", "Keyboard/project.yml", "Sources/KBPredict/Mine.swift")
    ]
    for path in mine:
        path.write_text("mine")
    for _ in range(2):
        again = export("starter", tmp_path, name="Other")
        assert [path.read_text() for path in mine] == ["mine"] * 3
        assert again.kept == ["Package.swift"] and '"Other"' in (again.withheld / "Package.swift").read_text()
    assert kbpredict.Predictor(tmp_path).model.language == "en"
    mine[0].write_bytes((again.withheld / "Package.swift").read_bytes())
    assert export(run, tmp_path, name="Third").kept == [] and '"Third"' in mine[0].read_text()


def test_a_replaced_model_is_never_overwritten(run, tmp_path):
    export(run, tmp_path)
    (tmp_path / "Model/model.safetensors").write_text("mine")
    assert_refused(run_cli("export-coreml", run, "-o", tmp_path), "has changed since it was exported")
    assert (tmp_path / "Model/model.safetensors").read_text() == "mine"


def test_changing_the_back_end_leaves_nothing_of_the_other(run, tmp_path):
    pytest.importorskip("coremltools")
    package = export(run, tmp_path, backend="both").package
    assert package.is_dir() and export(run, tmp_path).package is None and not package.exists()


def test_an_interrupted_export_is_finished_by_the_next(run, tmp_path, monkeypatch):
    export(run, tmp_path)
    write = manifest.write_atomically

    def interrupted(path, content):
        if path.name == "Package.swift":
            raise KeyboardInterrupt
        write(path, content)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(manifest, "write_atomically", interrupted)
        export("starter", tmp_path, name="Other")
    assert export(run, tmp_path, name="Third").kept == []
    assert '"Third"' in (tmp_path / "Package.swift").read_text()


def test_a_manifest_cannot_point_outside_its_folder(run, tmp_path):
    export(run, tmp_path)
    (tmp_path / ".kbpredict-export/ledger.json").write_text(
        json.dumps({"version": 1, "name": "a", "files": {"../x": []}})
    )
    with pytest.raises(kbpredict.KbpredictError, match="is damaged"):
        export(run, tmp_path)


def test_the_whole_runtime_is_exported(run, tmp_path):
    export(run, tmp_path)
    ours, theirs = (
        {p.relative_to(root) for p in root.glob("Sources/**/*.swift")} for root in (sources.SWIFT, tmp_path)
    )
    assert ours == theirs and len(ours) > 20


@pytest.fixture(scope="module")
def custom(starter_model, tmp_path_factory):
    MODEL_FILE.write(
        path := tmp_path_factory.mktemp("custom") / "model", replace(starter_model, language="cy")
    )
    return path


def test_the_starter_replaces_another_model_only_when_it_is_named(custom, tmp_path):
    export(custom, tmp_path)
    assert_refused(
        run_cli("export-coreml", "-o", tmp_path), "other than the starter", "starter to replace it"
    )
    export(tmp_path, tmp_path)
    with pytest.raises(kbpredict.KbpredictError, match="other than the starter"):
        export(None, tmp_path)
    assert kbpredict.Predictor(tmp_path).model.language == "cy"
    for model in ("starter", None):
        export(model, tmp_path)
        assert kbpredict.Predictor(tmp_path).model.language == "en"


def test_an_export_never_strips_the_model_that_it_reads(custom, tmp_path):
    export(custom, tmp_path)
    with pytest.raises(kbpredict.KbpredictError, match="strip the weights"):
        export(tmp_path, tmp_path, backend="coreml")
    assert kbpredict.Predictor(tmp_path).model.language == "cy"


def test_exporting_again_keeps_the_back_end(custom, tmp_path):
    export(custom, tmp_path)
    assert kbpredict.export_coreml(custom, tmp_path).package is None


def test_a_personal_model_says_everywhere_that_it_is_not_for_distribution(welsh, custom, tmp_path):
    def telling():
        files = filter(lambda path: path.is_file(), (tmp_path / "out").rglob("*"))
        return {path.name for path in files if b"Not for distribution" in path.read_bytes()}

    pytest.importorskip("coremltools")
    MODEL_FILE.write(tmp_path / "mine", replace(open_model(welsh), personal=True))
    assert (
        "Not for distribution" in run_cli("export-coreml", tmp_path / "mine", "-o", tmp_path / "out").stdout
    )
    assert telling() == {
        "model.safetensors",
        "README.md",
        "NOTICES.txt",
        "model.mlmodel",
        "NOT-FOR-DISTRIBUTION.txt",
    }
    assert kbpredict.Predictor(tmp_path / "out").model.personal

    (tmp_path / "out/NOT-FOR-DISTRIBUTION.txt").write_text("edited")
    assert export(custom, tmp_path / "out").obsolete == ["NOT-FOR-DISTRIBUTION.txt"]
    assert not telling()
