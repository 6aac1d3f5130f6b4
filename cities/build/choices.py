"""Where the figures in the source are not enough: everyday names, and which cities come first."""

# Country, the source's main name, and the name in everyday English.
USUAL_NAMES = {
    ("AT", "Klagenfurt am Wörthersee"): "Klagenfurt",
    ("BE", "Brugge"): "Bruges",
    ("BE", "Gent"): "Ghent",
    ("CH", "Luzern"): "Lucerne",
    ("CH", "Sitten"): "Sion",
    ("DE", "Frankfurt am Main"): "Frankfurt",
    ("DE", "Köln"): "Cologne",
    ("DE", "Universitäts- und Hansestadt Greifswald"): "Greifswald",
    ("DK", "Århus"): "Aarhus",
    ("ES", "Sevilla"): "Seville",
    ("GR", "Irákleion"): "Heraklion",
    ("GR", "Pátra"): "Patras",
    ("GR", "Ródos"): "Rhodes",
    ("MN", "Ulan Bator"): "Ulaanbaatar",
    ("MX", "Acapulco de Juárez"): "Acapulco",
    ("MX", "León de los Aldama"): "León",
    ("MX", "Santiago de Querétaro"): "Querétaro",
    ("MX", "Victoria de Durango"): "Durango",
    ("SA", "Madinah"): "Medina",
    ("SA", "Makkah"): "Mecca",
    ("US", "New York City"): "New York",
}

# Parts of cities, and loose areas, that the source credits with a whole city's population.
DISTRICTS = {
    "CN": ("Puxi",),
    "DE": ("Marienthal",),
    "PH": ("Budta", "Malingao"),
    "US": (
        *("East Chattanooga", "East Hampton", "East Independence", "Lexington-Fayette", "Meads"),
        *("Metairie Terrace", "New South Memphis", "North Peoria", "North Stamford"),
        *("South Boston", "Tempe Junction", "Tri-Cities", "West Raleigh"),
    ),
}

# Population within city limits undersells places such as Washington and Paris, so these sets start
# with the largest cities of these names. Any first few of them cover the map.
FIRST_CITIES = {
    "US": (
        "New York,Los Angeles,Chicago,Houston,Seattle,Miami,Denver,San Francisco,Atlanta,"
        "Minneapolis,Phoenix,Boston,Washington,New Orleans,Salt Lake City,Dallas,Detroit,"
        "Kansas City,Las Vegas,Nashville,Albuquerque,Portland,Charlotte,St. Louis,San Antonio,"
        "Billings,Jacksonville,Oklahoma City,El Paso,Boise,San Diego,Indianapolis,Memphis,"
        "Pittsburgh,Omaha,Tampa,Fargo,Buffalo,Spokane,Reno,Rapid City,Charleston,Amarillo,"
        "Virginia Beach,Birmingham,Wichita,Philadelphia,Tucson,Green Bay,Little Rock"
    ),
    "CA": "Toronto,Vancouver,Montréal,Calgary",
    "JP": "Tokyo,Osaka",
    "world": (
        "London,New York,Tokyo,São Paulo,Cairo,Sydney,Mumbai,Los Angeles,Beijing,Cape Town,Moscow,"
        "Mexico City,Singapore,Lagos,Buenos Aires,Nairobi,Istanbul,Lima,Dubai,Hong Kong,Madrid,"
        "Chicago,Delhi,Bangkok,Vancouver,Rome,Bogotá,Johannesburg,Jakarta,Paris"
    ),
}

# Names in common use that the rules for aliases leave out, most as looking like airport codes.
NICKNAMES = {
    ("BR", "Rio de Janeiro"): ("Rio",),
    ("DE", "Braunschweig"): ("Brunswick",),
    ("MX", "Mexico City"): ("CDMX",),
    ("MY", "Kuala Lumpur"): ("KL",),
    ("US", "Las Vegas"): ("Vegas",),
    ("US", "Los Angeles"): ("LA", "L.A."),
    ("US", "New York"): ("NYC", "NY"),
    ("US", "Oklahoma City"): ("OKC",),
    ("US", "Philadelphia"): ("Philly",),
    ("US", "Salt Lake City"): ("SLC",),
    ("US", "San Francisco"): ("SF",),
    ("US", "Washington"): ("DC", "D.C."),
}

# Scripts, by the first word of their letters' Unicode names, and the countries that write in them.
SCRIPTS = {
    "ARABIC": "AE AF BH DZ EG IQ IR JO KW LB LY MA OM PK PS QA SA SD SY TN YE",
    "ARMENIAN": "AM",
    "BENGALI": "BD",
    "CJK": "CN HK JP MO TW",
    "CYRILLIC": "BG BY KG KZ ME MK MN RS RU TJ UA",
    "DEVANAGARI": "IN NP",
    "GEORGIAN": "GE",
    "GREEK": "CY GR",
    "HANGUL": "KP KR",
    "HEBREW": "IL",
    "THAI": "TH",
}
