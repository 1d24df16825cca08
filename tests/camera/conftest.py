import pytest

from hardware.camera import opencv

opencv.prepare()


@pytest.fixture(scope="session")
def eyes():
    from hardware.camera.seeing.dice import Eyes

    return Eyes()
