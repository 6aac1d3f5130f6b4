import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cities import InputError
from cities.gazetteer import UnknownPlace, candidates, locate, suggestions
from cities.sets import built_in
from cities.text import printable

SPELLINGS = {
    "New York, NY, United States": ["New York", "NYC", "new york city", "New York, New York"],
    "Cologne, Germany": ["Cologne", "Köln", "Koeln", "KOLN", "Köln, Deutschland", "Köln NRW"],
    "Munich, Germany": ["München", "Muenchen", "Mu\u0308nchen", "Munich DE"],
    "Frankfurt, Germany": ["Frankfurt", "Frankfurt am Main", "Frankfurt, Hessen, Germany"],
    "St. Louis, MO, United States": ["Saint Louis, USA", "st louis mo", "St.Louis MO"],
    "Moscow, Russia": ["Москва", "МОСКВА", "Moskva"],
    "Tokyo, Japan": ["東京", "Tōkyō", "Tokyo, Kanto, Japan"],
    "São Paulo, SP, Brazil": ["sao paulo", " São  Paulo "],
    "Łódź, Poland": ["Lodz"],
    "Istanbul, Turkey": ["İstanbul", "Istanbul, Türkiye"],
    "Kolkata, India": ["Calcutta"],
    "Portland, ME, United States": ["Portland, ME", "Portland ME", "portland (maine)"],
    "Lyon, France": ["Lyon, France", "Lyon FR", "Lyons FRA"],
    "London, United Kingdom": ["London", "London, UK", "London, U.K.", "London England"],
    "London, ON, Canada": ["London, Ontario", "London, Canada"],
    "Washington, DC, United States": ["Washington", "Washington DC", "Washington, D.C., USA"],
    "Athens, GA, United States": ["Athens, Georgia"],
    "Tbilisi, Georgia": ["Tbilisi, Georgia"],
    "York, United Kingdom": ["York"],
}


def labels(names):
    return [place.label for place in locate(names.split(";"))]


@pytest.mark.parametrize(("label", "names"), SPELLINGS.items())
def test_usual_spellings(label, names):
    assert [labels(name)[0] for name in names] == [label] * len(names)


def test_a_place_has_its_position_and_size():
    (chicago,) = locate(["Chicago"])
    assert (chicago.lat, chicago.lon) == pytest.approx((41.88, -87.63), abs=0.05)
    assert chicago.population == pytest.approx(2.7e6, rel=0.1)


@pytest.mark.parametrize(
    ("names", "first"),
    [
        ("Perth;Edinburgh", "Perth, United Kingdom"),
        ("Perth;Dundee;Aberdeen;Inverness", "Perth, United Kingdom"),
        ("Perth;Sydney;London", "Perth, WA, Australia"),
        ("Portland;Boston;Providence", "Portland, ME, United States"),
        ("Portland;Boston;Seattle;Denver;Miami", "Portland, OR, United States"),
        ("Paris;New York;Chicago", "Paris, France"),
        ("Paris;Dallas;Austin;Houston", "Paris, TX, United States"),
        ("London;Toronto;Ottawa;Kingston;Windsor;Hamilton", "London, ON, Canada"),
        ("Boston;Cambridge;Lincoln;York;Leeds", "Boston, United Kingdom"),
        ("St Petersburg;Tampa;Naples;Orlando", "St. Petersburg, FL, United States"),
        ("Saint Louis;Chicago", "St. Louis, MO, United States"),
        ("Santiago;Tokyo;Cairo;Paris;Sydney", "Santiago, Chile"),
        ("Hilo;Seattle;Portland;Spokane", "Hilo, HI, United States"),
    ],
)
def test_the_other_cities_settle_a_shared_name(names, first):
    assert labels(names)[0] == first


@pytest.mark.parametrize(
    ("names", "index", "message"),
    [
        ("Chicago;Old mill", 1, "^Old mill is not a known city$"),
        ("Chicgo", 0, 'did you mean "Chicago, IL'),
        ("Albequerque, NM", 0, 'did you mean "Albuquerque'),
        ("Lyon, Germany", 0, 'did you mean "Lyon, France"'),
        ("221B Baker Street, London", 0, "needs coordinates"),
        ("Hauptstraße 5", 0, "needs coordinates"),
        ("Springfield", 0, "several cities.*Springfield, IL.*Springfield, MO"),
        ("Richmond, North Yorkshire, UK", 0, "several cities"),
        ("Delhi;Delhi;Mumbai;Pune;Goa", 4, "near the others.*Goa, Philippines"),
        ("Khenifra;Rabat;Fes", 0, "several cities.*Kenitra"),
        ("Texas", 0, "a country or a state"),
        ("LAX", 0, "not a known city"),
        ("ORD", 0, "not a known city"),
        ("Home", 0, "not a known city"),
        ("Paris; ", 1, "missing"),
    ],
)
def test_doubt_is_an_error_that_says_which_name_and_why(names, index, message):
    with pytest.raises(UnknownPlace, match=message) as raised:
        labels(names)
    assert raised.value.index == index


def test_every_line_gets_a_place():
    assert labels("Rome;Milan;Rome") == ["Rome, Italy", "Milan, Italy", "Rome, Italy"]
    assert locate([]) == []


def test_built_in_cities_are_found_again_by_name_and_state():
    problem = built_in("usa:400")
    found = locate(
        [f"{n}, {s}" for n, s in zip(problem.names, problem.columns["state"], strict=True)]
    )
    assert np.array_equal([(place.lat, place.lon) for place in found], problem.lat_lon)


def test_a_label_leads_back_to_its_city():
    for place in candidates("Springfield")[:5] + candidates("Halle")[:3] + candidates("Perth")[:3]:
        assert locate([place.label]) == [place]


def test_candidates_favour_what_is_near():
    assert candidates("Portland")[0].label == "Portland, OR, United States"
    new_england = np.array([(42.4, -71.1), (41.8, -71.4)])
    assert candidates("Portland", new_england)[0].label == "Portland, ME, United States"
    assert candidates("Old mill", new_england) == []


def test_an_unfinished_name_is_completed():
    assert suggestions("San Fran")[0].name == "San Francisco"


@given(st.text(max_size=200) | st.text("ab ,(\n\x1b\ud800", max_size=12))
def test_any_text_gives_a_place_or_a_short_clean_message(text):
    try:
        assert len(locate([text])) == 1
    except InputError as error:
        assert printable(str(error)) == str(error)
        assert len(str(error)) < 400
