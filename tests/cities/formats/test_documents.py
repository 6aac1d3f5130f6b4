"""Workbooks, map files and the bytes that everything comes in."""

import gzip
import io
import json

import openpyxl
import pytest

import cities
from cities import checks
from cities.formats import source
from tests.cities.formats.samples import INPUTS, workbook, zipped

ROWS = [["Spring trip"], [], [None, "name", "lat", "lon", "zip"], [None, "A", 1.5, "2,5", 75001]]


def open_document(rows):
    table = f'<table:table table:name="One">{rows}</table:table>'
    body = f"<office:spreadsheet>{table}</office:spreadsheet>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{body}</office:document-content>",
        }
    )


def number_cells(*values, repeats=1):
    cells = "".join(
        f'<table:table-cell office:value-type="float" office:value="{value}"'
        f' table:number-columns-repeated="{repeats}"/>'
        for value in values
    )
    return f'<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>'


def test_the_first_sheet_with_anything_on_it(read):
    problem = read(workbook(Trip=ROWS))
    assert (problem.lat_lon.tolist(), problem.columns) == ([[1.5, 2.5]], {"zip": ["75001"]})


@pytest.mark.parametrize("sheet", ["Trip", "trip", "3", 3])
def test_a_sheet_by_name_or_number(read, sheet):
    assert read(workbook(Notes=[["x", "y"], [1, 2]], Trip=ROWS), sheet=sheet).names == ["A"]


def test_faults_in_a_workbook(refusal):
    book = workbook(Draft=[*ROWS, [None, "B", 3]], Trip=ROWS)
    assert (
        refusal(book)
        == 'sheet "Draft": row 5: longitude is missing (--sheet chooses another: "Sheet", "Trip")'
    )
    assert 'no sheet "May", only "Sheet", "Draft", "Trip"' in refusal(book, sheet="May")
    assert "damaged" in refusal(book[:-200])
    assert "--sheet does not apply" in refusal("x,y\n1,2", sheet="May")


def test_a_stray_cell_in_a_far_corner(refusal):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(stream := io.BytesIO())
    assert "reaches row 1048576 and column 16384" in refusal(stream.getvalue())


def test_open_document(read, refusal):
    assert read(open_document(number_cells(1, 2) + number_cells(3, 4))).xy.tolist() == [
        [1, 2],
        [3, 4],
    ]
    assert "million cells" in refusal(open_document(number_cells(1, repeats=9000)))


def test_kmz(read):
    packed = zipped({"images/pin.png": b"", "doc.kml": (INPUTS / "placemarks.kml").read_bytes()})
    assert read(packed).names[:2] == ["Camp", "Fish & chips"]


def test_kml_data(read):
    problem = read(
        "<kml><Placemark><name>A</name><ExtendedData><Data name='day'><value>3</value></Data>"
        "</ExtendedData><MultiGeometry><Point><gx:drawOrder/><coordinates>2, 1</coordinates>"
        "</Point></MultiGeometry></Placemark></kml>"
    )
    assert (problem.lat_lon.tolist(), problem.columns) == ([[1, 2]], {"day": ["3"]})


def test_a_gpx_route_without_waypoints(read):
    assert read('<gpx><rte><rtept lat="1" lon="2"/></rte></gpx>').lat_lon.tolist() == [[1, 2]]


def test_geojson_without_features(read):
    several = {"type": "MultiPoint", "coordinates": [[2, 1], [4, 3]]}
    problem = read(json.dumps({"type": "GeometryCollection", "geometries": [several]}))
    assert problem.lat_lon.tolist() == [[1, 2], [3, 4]]


def collection(*geometries, **members):
    features = ",\n".join(json.dumps({"type": "Feature", "geometry": g}) for g in geometries)
    return (
        json.dumps({"type": "FeatureCollection", **members})[:-1] + f',"features":[\n{features}]}}'
    )


def point(*coordinates):
    return {"type": "Point", "coordinates": coordinates}


LAUGHS = '<!DOCTYPE gpx [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><gpx><wpt>&b;</wpt></gpx>'
OUTSIDE = '<!DOCTYPE kml [<!ENTITY a SYSTEM "neighbour.txt">]><kml>&a;</kml>'


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (collection(point(1, 2), point(30, 120)), "line 3, feature 2: latitude 120 is outside"),
        (collection(point(1, 2), None), "line 3, feature 2: the coordinates are missing"),
        (collection(point(1)), "a point needs a longitude and a latitude"),
        (collection(point(1, True)), 'latitude is "true"'),
        (collection(point(1, 2), crs={"name": "EPSG:3857"}), "the coordinates are projected"),
        (collection({"type": "Polygon"}), "there are no points"),
        (collection(point(1, 2))[:-9], "line 2: the JSON is faulty or cut off"),
        ('{\n// my places\n"type": "Point"}', "line 2: the JSON is faulty"),
        ("[" * 100_000, "nested too deeply"),
        (LAUGHS, "line 1: XML entities and external references are refused"),
        (OUTSIDE, "line 1: XML entities and external references are refused"),
        ('\n<gpx>\n<wpt lat="1"/></gpx>', "line 3: longitude is missing"),
        ('<gpx>\n<wpt lat="1" lon="2"/>', "line 2: the XML is faulty or cut off"),
        ("<gpx>" + "<a>" * 1000, "too intricate"),
        ("<gpx><trk/></gpx>", "there are no waypoints"),
        ("<kml><Placemark><name>Inn</name></Placemark></kml>", '"Inn" has no coordinates'),
        ("<!DOCTYPE html><html>Sign in</html>", "neither GPX nor KML"),
        (b"", "this is empty"),
        (b"\xef\xbb\xbf \r\n", "this is empty"),
        (bytes(range(256)) * 4, "this is not text"),
        (gzip.compress(b"x,y\n1,2", mtime=0)[:-5], "gzip file is damaged or cut off"),
        (zipped({"a.csv": "", "b.csv": ""}), "this zip holds 2 files"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "this workbook cannot be read"),
        ("0" + ",1" * 100_000, "100,001 columns"),
        ("x,y\n" + "1," * 600_000, "line 2: this is over 1,000,000 characters long"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_refusals(refusal, content, message):
    assert message in refusal(content)


def test_limits_hold_whatever_the_packing(refusal, monkeypatch):
    text = "x,y\n" + "1,2\n" * 1000
    monkeypatch.setattr(checks, "MOST_CITIES", 999)
    assert "more than 999 cities" in refusal(text)
    monkeypatch.setattr(source, "MOST_BYTES", 1000)
    for content in (text, gzip.compress(text.encode()), zipped({"a.csv": text})):
        assert "over the limit" in refusal(content)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(read, encoding):
    text = (
        "name,x,y\n" + "Stop,1,2\n" * 30_000 + "Münster,3,4\nZürich Süd,0,0\nGroße Brücke,5,6\n" * 9
    )
    assert read(text.encode(encoding)).names[-1] == "Große Brücke"


def test_encoding_option(read, refusal):
    content = "name,x,y\nŁódź,1,2".encode("cp1250")
    assert read(content, encoding="cp1250").names == ["Łódź"]
    assert "line 2: this is not utf-8" in refusal(content, encoding="utf-8")
    assert "is not an encoding" in refusal(content, encoding="rot13")


def test_a_file_hides_a_set_but_a_folder_does_not(file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file("x,y\n1,2", "capitals")
    (tmp_path / "usa13").mkdir()
    assert (len(cities.load("capitals")), len(cities.load("usa13"))) == (1, 13)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("nowhere.csv", "no such file"),
        ("mars:9", "built-in sets"),
        (".", "directory"),
        ("", "name"),
    ],
)
def test_sources_that_are_not_there(name, message):
    with pytest.raises(cities.InputError, match=message):
        cities.load(name)
