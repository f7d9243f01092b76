"""The formats in which people keep Hashi boards."""

from pysolve.puzzles.extras import Format
from pysolve.puzzles.hashi.formats import grid, puzzlink, tables, tatham


def formats() -> list[Format]:
    """The formats, the more distinctive first."""
    return [
        Format("sav", tatham.is_save, tatham.read_save),
        Format("pzprv3", puzzlink.is_file, puzzlink.read_file),
        Format("puzzlink", puzzlink.is_url, puzzlink.read_url, puzzlink.write_url),
        Format("tatham", tatham.is_id, tatham.read_id, tatham.write_id),
        Format("list", tables.is_list, tables.read_list),
        Format("has", tables.is_has, tables.read_has, tables.write_has),
        Format("janko", tables.is_janko, tables.read_janko),
        Format("grid", grid.is_grid, grid.read_grid, grid.write_grid),
    ]
