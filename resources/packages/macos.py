"""The app's description of itself to the Finder, and its disk image."""

from pathlib import Path

from logit_desktop.data.formats import SUFFIXES
from logit_desktop.version import VERSION
from resources.packages.freezing import freeze
from resources.packages.product import BUILD, COPYRIGHT, FILE_TYPES, MACOS_IMAGE, NAME, PROGRAM
from resources.packages.programs import emptied, run

IDENTIFIER = f"app.{PROGRAM}"


def build(quick: bool) -> list[Path]:
    app, contents = freeze(), emptied(BUILD / "macos" / "image")
    run("ditto", app, contents / app.name)
    (contents / "Applications").symlink_to("/Applications")
    run(
        *("hdiutil", "create", "-ov", "-volname", NAME, "-srcfolder", contents),
        *("-format", "UDZO" if quick else "ULMO", MACOS_IMAGE),
    )
    return [MACOS_IMAGE]


def info_plist() -> dict[str, object]:
    own_files = [
        {
            "CFBundleTypeName": each.description,
            "CFBundleTypeIconFile": f"{PROGRAM}.icns",
            "CFBundleTypeRole": "Editor",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [f"{IDENTIFIER}.{each.kind}"],
        }
        for each in FILE_TYPES
    ]
    # Offered under Open With, but never taken from the user's spreadsheet program.
    tables = {
        "CFBundleTypeName": "Table",
        "CFBundleTypeExtensions": [suffix.removeprefix(".") for suffix in SUFFIXES],
        "CFBundleTypeRole": "Viewer",
        "LSHandlerRank": "Alternate",
    }
    return {
        "CFBundleDisplayName": NAME,
        "CFBundleDocumentTypes": [*own_files, tables],
        "CFBundleExecutable": PROGRAM,
        "CFBundleVersion": VERSION,
        "LSApplicationCategoryType": "public.app-category.education",
        # PyInstaller would turn this on, since one of the two programs is for the console.
        "LSBackgroundOnly": False,
        "NSHighResolutionCapable": True,
        "NSHumanReadableCopyright": COPYRIGHT,
        "UTExportedTypeDeclarations": [
            {
                "UTTypeConformsTo": ["public.data", "public.content"],
                "UTTypeDescription": each.description,
                "UTTypeIdentifier": f"{IDENTIFIER}.{each.kind}",
                "UTTypeTagSpecification": {
                    "public.filename-extension": [each.suffix],
                    "public.mime-type": each.media_type,
                },
            }
            for each in FILE_TYPES
        ],
    }
