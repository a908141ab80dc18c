"""Where the programs under test are unpacked, and how a container comes to see them."""

import subprocess
from collections.abc import Iterable
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent
TOOLS = REPOSITORY / ".tools"
BUBBLEWRAP = str(TOOLS / "bubblewrap/bin/bwrap")
SYSTEM_PATH = ["/usr/sbin", "/usr/bin", "/sbin", "/bin"]


def install(packages: Iterable[str]) -> None:
    subprocess.run([REPOSITORY / "scripts/need", "conda:bubblewrap", *packages], check=True)


def folders(packages: Iterable[str], registry: str) -> list[Path]:
    names = (package.removeprefix(f"{registry}:") for package in packages if package.startswith(f"{registry}:"))
    return [TOOLS / name.split("=")[0] for name in names]


def image(packages: list[str]) -> list[str]:
    """Bubblewrap's arguments for a read-only system that holds the packages, in place of a container image."""
    unpacked = [folder / "usr" for folder in folders(packages, "debian") if (folder / "usr").is_dir()]
    layers = [word for layer in [Path("/usr"), *unpacked] for word in ("--overlay-src", str(layer))]
    arguments = [*layers, "--ro-overlay", "/usr"] if unpacked else ["--ro-bind", "/usr", "/usr"]
    for link in ("bin", "sbin", "lib", "lib64"):
        arguments += ["--symlink", f"usr/{link}", f"/{link}"]
    path = [str(folder / "bin") for folder in folders(packages, "conda")] + SYSTEM_PATH
    return [
        *arguments,
        *("--ro-bind", "/etc", "/etc", "--ro-bind", "/sys", "/sys", "--proc", "/proc", "--dev", "/dev"),
        *("--tmpfs", "/tmp", "--ro-bind", str(TOOLS), str(TOOLS)),
        *("--clearenv", "--setenv", "PATH", ":".join(path), "--setenv", "HOME", "/tmp", "--setenv", "LANG", "C.UTF-8"),
        # Several of the programs refuse to run as root.
        *("--unshare-user", "--uid", "65534", "--gid", "65534", "--unshare-pid", "--unshare-ipc", "--unshare-uts"),
    ]
