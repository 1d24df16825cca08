import pytest

from hardware.camera import opencv

opencv.prepare()


@pytest.fixture(scope="session")
def eyes():
    from hardware.camera.seeing.dice import Eyes

    return Eyes()


@pytest.fixture(scope="session")
def cut_film(tmp_path_factory):
    """Two throws, in a file that stops before the second has landed."""
    from scripts.training.rendering.film import Film, write_film

    path, film = tmp_path_factory.mktemp("film") / "cut.avi", Film(1)
    write_film(path, [film.turn(2, 2), film.turn(5, 5)])
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    return path
