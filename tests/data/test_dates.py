"""Dates and times, against the standard library's calendar."""

from datetime import datetime, timedelta

import numpy as np
import pytest

from mlexplorer.data.dates import days_of

EPOCH, DAY = datetime(1970, 1, 1), timedelta(days=1)


@pytest.mark.parametrize(
    "spelling",
    [
        "%Y-%m-%d",
        "%Y%m%d",
        "%Y-%m-%dT%H:%M:%S.%f",
        "%m/%d/%Y %I:%M %p",
        "%d.%m.%y %H:%M:%S",
        "%d %B %Y",
        "%b %d, %Y",
        "%b-%y",
        "%Y-%m",
        "%A, %B %d, %Y",
        "%b. %dth, %Y",
        "%d%b%Y",
        "%Y. %m. %d.",
        "%Y-%m-%d %H:%M:%S UTC",
    ],
)
@pytest.mark.parametrize("keeps_zeros", [True, False])
def test_a_written_date_reads_back(spelling, keeps_zeros):
    days = np.random.default_rng(0).uniform(-300, 20_000, 300)
    texts = [(EPOCH + day * DAY).strftime(spelling) for day in days.tolist()]
    wanted = [(datetime.strptime(text, spelling) - EPOCH) / DAY for text in texts]
    if not keeps_zeros and "%y" not in spelling:
        texts = [text.lstrip("0").replace("/0", "/").replace(" 0", " ") for text in texts]
    np.testing.assert_allclose(days_of(texts), wanted, rtol=0, atol=1e-9)


def test_quarters_clocks_time_zones_and_characters_beyond_ascii():
    assert days_of(["1970年1月2日", "1970年1月12日"]).tolist() == [1, 11]
    assert days_of(["1/2/1970, 6:00:00\u202fPM", "1/13/1970"]).tolist() == [1.75, 12]
    assert days_of(["1970 Q1", "1970 Q2"]).tolist() == [0, 90]
    assert days_of(["12:00 am", "6:00 PM"]).tolist() == [0, 0.75]
    assert days_of(["1970-01-02T06:00+06:00", "1970-01-03T00:00Z"]).tolist() == [1, 2]


@pytest.mark.parametrize(
    "last", ["29.02.2023", "31.04.2024", "13.13.2024", "00.01.2024", "31.1.2024 24:00", "März", ""]
)
def test_one_text_that_is_no_date_makes_none_a_date(last):
    assert days_of(["29.02.2024", "31.12.2024"]) is not None
    assert days_of(["29.02.2024", "31.12.2024", last]) is None
