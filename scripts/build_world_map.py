"""Build kg/dashboard/static/world.svg from Natural Earth's 1:50m countries, which are in the public domain.

pip install pyshp shapely
micromamba create -p earth --no-deps -c conda-forge cartopy_offlinedata=0.25.0
python scripts/build_world_map.py earth/share/cartopy/shapefiles/natural_earth
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import shapefile
import shapely
from shapely.geometry import shape

from kg.dashboard import projection

FILE = Path(projection.__file__).with_name("static") / "world.svg"
TOLERANCE = 3  # map units


def outlines(folder: Path) -> Iterator[shapely.LinearRing]:
    with shapefile.Reader(folder / "cultural" / "ne_50m_admin_0_countries_lakes") as reader:
        countries = [shape(country) for country in reader.shapes()]
    projected = shapely.transform(
        countries, lambda points: np.column_stack(projection.project(points[:, 1], points[:, 0]))
    )
    # Simplified together, so that neighbours keep one border.
    yield from shapely.get_rings(shapely.get_parts(shapely.coverage_simplify(projected, TOLERANCE)))


def subpath(ring: shapely.LinearRing) -> str:
    points = np.rint(shapely.get_coordinates(ring)[:-1]).astype(int)
    steps = " ".join(f"{x} {y}" for x, y in np.diff(points, axis=0) if x or y).replace(" -", "-")
    return f"M{points[0][0]} {points[0][1]}l{steps}z" if steps else ""


def main(folder: Path) -> None:
    FILE.write_text(
        '<svg xmlns="http://www.w3.org/2000/svg">\n'
        "<!-- Made with Natural Earth (public domain) by scripts/build_world_map.py. -->\n"
        '<path id="land" fill-rule="evenodd" vector-effect="non-scaling-stroke" '
        f'd="{"".join(map(subpath, outlines(folder)))}"/>\n</svg>\n',
        encoding="utf-8",
    )
    print(f"Wrote {FILE}: {FILE.stat().st_size:,} bytes.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
