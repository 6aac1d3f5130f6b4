"""Tables of coordinates and of names, as people save them."""

import numpy as np
import pytest

from cities.distance import Rule

PLACES = [[48.85, 2.35], [-33.5, -70.75]]
NAMES = ["Le Mans", "Lima"]


@pytest.mark.parametrize(
    "text",
    [
        " Longitude , NAME ,  Lat \n2.35,Le Mans,48.85\n-70.75,Lima,-33.5",
        "sep=;\nname;lat;lng\nLe Mans;48,85;2,35\nLima;-33,5;-70,75\n;;\n",
        "Stops by latitude, longitude\nMay 2024\n\nname,lat,long\n\n"
        "Le Mans,48.85,2.35\nLima,-33.5,-70.75",
        ",name,lat,lon\n0,Le Mans,48.85,2.35\n1,Lima,-33.5,-70.75",
        "name lat lon\nLe Mans 48.85 2.35\nLima -33.5 -70.75",
        "Place name   Lat (deg)  Lon (deg)\nLe Mans   48.85  2.35\nLima   -33.5  -70.75",
        '# name lat lon\n"Le Mans" 48.85 2.35\nLima 33.5 S 70.75 W',
        "| name | lat | lon |\n|---|--:|--:|\n"
        "| Le Mans | 48.85 | 2.35 |\n| Lima | -33.5 | -70.75 |",
        "```csv\nname,lat,lon\nLe Mans,48.85,2.35\nLima,−33.5,−70.75\n```\n",
        'name,lat,lon\n"Le Mans" , 48.85° N , 2.35°E\n"Lima" , S33.5 , 70.75 w',
        "name\tlat\tlon\nLe Mans\t48°51′0″N\t2°21'E\nLima\t-33:30:00\t70 45 0 W",
        "name,lat,NS,lon,EW\nLe Mans,48.85,N,2.35,E\nLima,33.5,S,70.75,W",
        'name,coordinates\nLe Mans,"48.85, 2.35"\nLima,"(-33.5,-70.75)"',
        "name;location\nLe Mans;48.85, 2.35\nLima;33°30'S 70°45'W",
        'name,lon/lat\nLe Mans,"2.35, 48.85"\nLima,-70.75 -33.5',
        'WKT,name,description\n"POINT (2.35 48.85)",Le Mans,\n"POINT Z (-70.75 -33.5 0)",Lima,',
        "stop_name,stop_lat,stop_lon\nLe Mans,48.85,2.35\nLima,-33.5,-70.75",
        "Ort;Länge;Breite\nLe Mans;2,35;48,85\nLima;-70,75;-33,5",
        "customer,x,y,decimalLatitude,decimalLongitude\n"
        "Le Mans,1,2,48.85,2.35\nLima,3,4,-33.5,-70.75",
        "name,lat,lon,NS,EW\nLe Mans,48.85,2.35,north,east\nLima,33.5,70.75,south,west",
        "name,lat,dir,lon,dir\nLe Mans,48.85,N,2.35,E\nLima,33.5,S,70.75,W",
        "name,lat,lon,direction\nLe Mans,48.85,2.35,W\nLima,-33.5,-70.75,E",
        "name,position\nLe Mans,N48 51.000 E2 21.000\nLima,S33 30.000 W70 45.000",
        "file,GPSLatitude,GPSLongitude\nLe Mans,48.85,2.35\nLima,-33.5,-70.75",
        "Stop,Customer,City,Lat,Lon\n1,Le Mans,X,48.85,2.35\n2,Lima,X,-33.5,-70.75",
        "Site ID,Site Name,Lat,Lon\nA7,Le Mans,48.85,2.35\nB9,Lima,-33.5,-70.75",
        '[{"name": "Le Mans", "at": {"lat": 48.85, "lng": 2.35}},'
        ' {"name": "Lima", "at": {"lat": -33.5, "lng": -70.75}}]',
        "Le Mans,2.35E,48.85N\nLima,70.75W,33.5S",
        '[{"name": "Le Mans", "lat": 48.85, "lng": 2.35},'
        ' {"lng": -70.75, "lat": -33.5, "name": "Lima"}]',
    ],
)
def test_the_same_places_written_in_other_ways(read, text):
    problem = read(text)
    assert problem.lat_lon == pytest.approx(np.array(PLACES))
    assert (problem.names, problem.unit) == (NAMES, "km")


@pytest.mark.parametrize(
    ("text", "xy"),
    [
        ('x,y\n"1,200.5","2,300"\n7,"1,250,000"', [[1200.5, 2300], [7, 1250000]]),
        ("x;y\n1.200,5;2.300\n7;1.250.000", [[1200.5, 2300], [7, 1250000]]),
        ("x;y\n1 200,5;2'300\n0,125;1,250", [[1200.5, 2300], [0.125, 1.25]]),
        ("x\ty\n2,451\t713\n0\t1,018", [[2451, 713], [0, 1018]]),
        ("x;y\n1,234;5,678\n2;3", [[1.234, 5.678], [2, 3]]),
        ("y,x\n1.234,5e-9", [[5e-9, 1.234]]),
        ("0,25 0,5\n0,75 1", [[0.25, 0.5], [0.75, 1]]),
        ("10,20\n30,40", [[10, 20], [30, 40]]),
        ("1 10 20\n2 30 40\n3 50 70", [[10, 20], [30, 40], [50, 70]]),
        ("2\n500.5 20\n30 40", [[500.5, 20], [30, 40]]),
        ("My points\n(1, 2)\n(3, 4)\n(5, 6)", [[1, 2], [3, 4], [5, 6]]),
        ("[[1, 2], [3, 4], [5, 6]]", [[1, 2], [3, 4], [5, 6]]),
        ("name,x,y\nx,1,2\nTotal,3,4\nTotal,9,9", [[1, 2], [3, 4], [9, 9]]),
    ],
)
def test_flat_points(read, text, xy):
    problem = read(text)
    assert (problem.rule, problem.xy.tolist()) == (Rule.EUCLIDEAN, xy)


def test_a_header_may_say_that_longitudes_are_west(read):
    assert read("lat (°N),lon (°W)\n40.5,74").lat_lon.tolist() == [[40.5, -74]]


def test_the_towns_of_addresses_on_request(read):
    problem = read("name,address,city,state\nAnn,1 Main St,Salem,MA", columns="city")
    assert (problem.names, problem.columns["matched"]) == (["Ann"], ["Salem, MA, United States"])


def test_a_fault_far_down_names_its_line(refusal):
    assert refusal("x,y\n" + "1,2\n" * 12_345 + "3,?\n").startswith("line 12347: y is")


def test_other_columns_are_kept_as_text(read):
    problem = read("zip,name,x,y,note,note,\n007,A,1,2,a,b\n010,,3,4")
    assert problem.names == ["A", "2"]
    assert problem.columns == {"zip": ["007", "010"], "note": ["a", ""], "note_2": ["b", ""]}


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("48.85,2.35\n-33.5,-70.75", "lat,lon"),
        ("A,2.35,48.85\nB,-70.75,-33.5", "lon,lat"),
        ("name,lat,lon\nA,2.35,48.85\nB,-70.75,-33.5", "name,lon,lat"),
        ("A,7,48.85,2.35\nB,9,-33.5,-70.75", "name,-,lat,lon"),
        ("who,up,across,age\nA,48.85,2.35,7\nB,-33.5,-70.75,9", "lat=Up,lon=3"),
        ("Le Mans: 48.85, 2.35\nLima: -33.5, -70.75", "lat,lon"),
        ('A,"48.85, 2.35"\nB,"-33.5, -70.75"', "lat,lon"),
    ],
)
def test_columns_option(read, text, columns):
    assert read(text, columns=columns).lat_lon.tolist() == PLACES


@pytest.mark.parametrize(
    "columns", ["lat", "lat,y", "lat,lat,lon", "up,down", "lat=9,lon=1", "-,-,x,y"]
)
def test_bad_columns_option(refusal, columns):
    assert "column" in refusal("1.5,2.5\n3.5,4.5", columns=columns)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("48.85,2.35\n51.5,-0.12\n52.5,13.4", "add a header, or say which with --columns lat,lon"),
        (
            "who,up,across\nParis,48.85,2.35\nRome,41.9,12.5",
            "line 1: it is not clear which columns",
        ),
        ("name,lat,east\nParis,48.85,2.35", "line 1: no column is headed longitude"),
        ("from_lat,from_lon,to_lat,to_lon\n1,2,3,4", "choose as in --columns lat=1,lon=2"),
        ("name,lat,lon\nA,48,85,2,35\nB,1,2", "line 2: there are 5 cells under 3 columns"),
        ('name,x,y\n"A\nB",1,2\n\nC,3,four', 'line 5: y is "four", which is not a number'),
        ('name,x,y\nZ,0,0\n"A,1,2\nB,3,4\n"C",5,6', "line 3: a double quote is not closed"),
        ("name,x,y\nA,1,2\nB,3,5\nTotal,4,7", "line 4: this row sums up the others"),
        ("name,x,y\nA,1,2\nB,3,5\nTotal", "line 4: x is missing"),
        ("A,1,2\nname,x,y\nB,3,5", "line 1: these coordinates are above the header"),
        ("A,n/a,\nB,300,5\nC,400,6\nD,1,1", "line 1: x is"),
        ("A\nB,300,5\nC,400,6\nD,1,1", "line 1: x is missing"),
        ("3\n1 2\n3 4", "line 1: this announces 3 cities, but 2 follow"),
        ("x,y\n1,2\n3,inf", "line 3: y is inf"),
        ("x,y\n1,2\n1e160,1", "line 3: x is 1e+160, which is beyond the limit"),
        ('x,y\n"1,234",5', "can be read in two ways; write 1234 or 1,2340"),
        ("x;y\n2.451;713", "can be read in two ways"),
        ("lat,lon\n10,200", "line 2: longitude 200 is outside -180..180"),
        ("lat,lon\n2.35E,48.85N", '"2.35E" cannot be a latitude; are the columns swapped?'),
        ("lat,lon\n48°75',2", "line 2: latitude is"),
        ("name,x,y\nA,1,\x1b[2J", 'y is "[2J"'),
        ("name,lat,lon\n", "there are no cities"),
        ("Chicago\nBostn", "line 2: Bostn is not a known city (did you mean"),
        ("Chicago\n1600 Pennsylvania Avenue, Washington", "line 2: 1600 Pennsylvania Avenue"),
        ("12 High Street 75001\n3 Rue Blanche 75009", "a street address needs coordinates"),
        ("Domkloster 4, 50667 Köln\nMarienplatz 8, 80331 München", "line 1: it is not clear"),
        ("Ann,12,High Street,75001\nBo,3,Rue Blanche,75009", "line 1: it is not clear"),
        ("name,address,city\nAnn,1 Main St,Boston", "line 2: a street address needs coordinates"),
        ("1,10,20,5\n2,30,40,6\n3,50,70,8\n4,1,2,3", "line 1: it is not clear"),
        ("origin,destination,km\nParis,Lyon,465", "line 1: this lists legs"),
        ("My trip\nParis\nLyon", "a # before any title"),
        ("Chicago\nCity\nDenver", "line 1: this city is above the header"),
        ("city,state\nChicago,IL\n,ME", "line 3: the city's name is missing"),
    ],
)
def test_refusals(refusal, text, message):
    assert message in refusal(text)


@pytest.mark.parametrize(
    "text",
    [
        "Chicago\nPortland, ME\nNome, AK",
        '# my trip\nchicago\n\n"Portland, Maine"\nNome\tAlaska',
        "City\nChicago\nPortland, ME\nNome, AK",
        "1. Chicago\n2. Portland, ME\n3. Nome, AK",
        "- Chicago\n* Portland, ME\n• Nome, AK",
        "Stop,City,State/Region\n1,Chicago,IL\n2,Portland,ME\n3,Nome,AK",
        "Name,Location,State Abbr\nAustin,Chicago,IL\nMadison,Portland,ME\nDallas,Nome,AK",
        "Summer trip\ncity,state,nights\nChicago,IL,2\nPortland,ME,1\nNome,AK,3",
        "name;city;state;country\nAnn;Chicago;;USA\nBo;Portland;ME;USA\nCy;Nome;AK;USA",
    ],
)
def test_lists_of_names(read, text):
    problem = read(text)
    assert problem.lat_lon.round().tolist() == [[42, -88], [44, -70], [65, -165]]
    assert problem.columns["matched"][1].startswith("Portland, ME")
