"""Gives each file and folder of the Unity package a .meta file, without which Unity ignores it in a
package that was added by git URL. A GUID, once written, stays, since scenes refer to scripts
by it. With --check, only says if any is missing or stray."""

import sys
import uuid
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent / "com.menace.client"
IMPORTERS = {".cs": "MonoImporter", ".asmdef": "AssemblyDefinitionImporter",
             ".json": "PackageManifestImporter"}


def meta_of(asset: Path) -> Path:
    return asset.with_name(asset.name + ".meta")


def meta_text(asset: Path) -> str:
    guid = uuid.uuid5(uuid.NAMESPACE_URL, asset.relative_to(PACKAGE.parent).as_posix()).hex
    folder = "folderAsset: yes\n" if asset.is_dir() else ""
    importer = IMPORTERS.get(asset.suffix, "DefaultImporter")
    return f"fileFormatVersion: 2\nguid: {guid}\n{folder}{importer}:\n  externalObjects: {{}}\n"


def main() -> int:
    # Unity does not see a folder whose name ends in ~, but copies its samples out with their metas.
    assets = [path for path in PACKAGE.rglob("*")
              if path.suffix != ".meta" and not path.name.endswith("~")]
    missing = [asset for asset in assets if not meta_of(asset).exists()]
    stray = set(PACKAGE.rglob("*.meta")) - set(map(meta_of, assets))
    if "--check" in sys.argv:
        for path in [*map(meta_of, missing), *stray]:
            print(f"{path} is missing or stray: run `make unity-metas`", file=sys.stderr)
        return int(bool(missing or stray))
    for asset in missing:
        meta_of(asset).write_text(meta_text(asset))
    for path in stray:
        path.unlink()
    return 0


if __name__ == "__main__":
    sys.exit(main())
