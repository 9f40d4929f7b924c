import pytest

from blick.categories import train_categories
from learner.categories.hmm.device import choose_device

from .toy_language import toy_speech


@pytest.fixture(scope="session")
def gpu():
    device = choose_device("auto")
    if not device.is_gpu:
        pytest.skip("there is no GPU")
    return device


@pytest.fixture(params=["cpu", "gpu"])
def device(request):
    return choose_device("cpu") if request.param == "cpu" else request.getfixturevalue("gpu")


@pytest.fixture(scope="session")
def model():
    return train_categories(toy_speech(2000), states=26, device="cpu")
