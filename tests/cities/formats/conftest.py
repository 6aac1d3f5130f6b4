import pytest

import cities


@pytest.fixture
def file(tmp_path):
    def write(content, name="places"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(file):
    return lambda content, **options: cities.load(file(content), **options)


@pytest.fixture
def refusal(read):
    """The message with which a file is refused, after its name."""

    def message(content, **options):
        with pytest.raises(cities.InputError) as caught:
            read(content, **options)
        assert str(caught.value).isprintable()
        return str(caught.value).partition("places: ")[2] or str(caught.value)

    return message
