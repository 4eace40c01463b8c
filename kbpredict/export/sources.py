"""An exported Swift package's source files: the runtime, the keyboard, and what is generated for them."""

import plistlib
from pathlib import Path
from string import Template, ascii_lowercase
from typing import Any

from kbpredict.errors import KbpredictError
from kbpredict.modelfile.model import Model
from kbpredict.modelfile.runfolder import EXPORTED_MODEL, SECOND_MODEL, STARTER

_IN_THE_WHEEL = Path(__file__).with_name("swift")
SWIFT = _IN_THE_WHEEL if _IN_THE_WHEEL.is_dir() else Path(__file__).parents[2] / "export"
_LONGEST_NAME = 60
_ORIENTATIONS = [f"UIInterfaceOrientation{way}" for way in ("Portrait", "LandscapeLeft", "LandscapeRight")]
_APP: dict[str, Any] = {
    "UILaunchScreen": {},
    "LSRequiresIPhoneOS": True,
    "UISupportedInterfaceOrientations": _ORIENTATIONS,
    # The App Store refuses an iPad app that can share the screen and lacks one of the four.
    "UISupportedInterfaceOrientations~ipad": [*_ORIENTATIONS, "UIInterfaceOrientationPortraitUpsideDown"],
}


def check_name(name: str) -> None:
    is_expanded = "$(" in name or "${" in name  # by Xcode, in an Info.plist, with no way to escape it
    if is_expanded or not (name.strip() and len(name) <= _LONGEST_NAME and name.isprintable()):
        raise KbpredictError(
            f"{name[:80]!r} cannot name a package; "
            f"give up to {_LONGEST_NAME} printable characters, without $( or ${{"
        )


def source_files(model: Model, name: str, has_second: bool = False) -> dict[str, bytes]:
    """By their paths in the package."""
    files = {
        path.relative_to(root).as_posix(): path.read_bytes()
        for root, folder in ((SWIFT, "Sources"), (SWIFT / "Template", "."))
        for path in sorted((root / folder).rglob("*"))
        if path.is_file() and not path.name.startswith(".")
    }
    package_name = _swift_string(name.replace("/", "-"))  # the build makes a folder's name of it
    manifest = Template(files.pop("Package.swift.in").decode()).substitute(
        swift_name=package_name, second=f', .copy("{SECOND_MODEL}")' if has_second else ""
    )
    if model.personal:
        # The README and the notices may have been edited, and are then kept as they are.
        files["NOT-FOR-DISTRIBUTION.txt"] = f"{model.restriction}\n".encode()
        files["README.md"] = f"**{model.restriction}**\n\n".encode() + files["README.md"]
    return files | {
        "Package.swift": manifest.encode(),
        f"{EXPORTED_MODEL}/Bundled.swift": STARTER.with_name("Bundled.swift").read_bytes(),
        "Keyboard/App/Info.plist": _info_plist(name, "APPL", **_APP),
        "Keyboard/Extension/Info.plist": _info_plist(name, "XPC!", NSExtension=_extension(model)),
    }


def _swift_string(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _info_plist(name: str, package_type: str, **more: Any) -> bytes:
    usual = {
        "CFBundleDisplayName": name,
        "CFBundleExecutable": "$(EXECUTABLE_NAME)",
        "CFBundleIdentifier": "$(PRODUCT_BUNDLE_IDENTIFIER)",
        "CFBundleInfoDictionaryVersion": "6.0",
        "CFBundleName": "$(PRODUCT_NAME)",
        "CFBundlePackageType": package_type,
        "CFBundleShortVersionString": "1.0",
        "CFBundleVersion": "1",
    }
    return plistlib.dumps(usual | more)


def _extension(model: Model) -> dict[str, Any]:
    keys = "".join(model.layout.rows)
    return {
        "NSExtensionPointIdentifier": "com.apple.keyboard-service",
        "NSExtensionPrincipalClass": "$(PRODUCT_MODULE_NAME).KeyboardViewController",
        "NSExtensionAttributes": {
            "IsASCIICapable": set(ascii_lowercase) <= set(keys),
            "PrefersRightToLeft": model.layout.keycaps.right_to_left,
            "PrimaryLanguage": model.language or "mul",
            "RequestsOpenAccess": False,
        },
    }
