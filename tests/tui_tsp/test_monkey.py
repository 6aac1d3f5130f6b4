from tests.monkey import rampage


def test_random_input_brings_no_crash_hang_or_stray_process():
    rampage(seed=1, count=200)
