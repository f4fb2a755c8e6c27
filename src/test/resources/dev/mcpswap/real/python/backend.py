"""A build backend that needs nothing from a package index."""

import pathlib
import zipfile

WHEEL = "demo_mcp-1-py3-none-any.whl"
METADATA = {
    "METADATA": "Metadata-Version: 2.1\nName: demo-mcp\nVersion: 1\n",
    "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "entry_points.txt": "[console_scripts]\ndemo-mcp = server:main\n",
    "RECORD": "",
}


def pack(folder, name, text):
    with zipfile.ZipFile(pathlib.Path(folder, WHEEL), "w") as wheel:
        wheel.writestr(name, text)
        for file, content in METADATA.items():
            wheel.writestr("demo_mcp-1.dist-info/" + file, content)
    return WHEEL


def build_wheel(folder, *_, **__):
    return pack(folder, "server.py", pathlib.Path("server.py").read_text())


def build_editable(folder, *_, **__):
    return pack(folder, "demo_mcp.pth", str(pathlib.Path.cwd()))
