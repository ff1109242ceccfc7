//! What `suite` offers: the registry's families, and named choices of them.

use pencilsat_core::registry;
use pencilsat_suite::{Families, Preset};

pub fn families() -> Families {
    Families {
        constructions: registry::constructions().collect(),
        generated: registry::generated().collect(),
        genres: registry::genres(),
    }
}

pub static PRESETS: &[Preset] = &[
    Preset {
        name: "quick",
        summary: "Small instances of every encoding, to write and to solve in seconds",
        orders: &[
            "kakuro-planted:size=20x20",
            "kakuro-rooms:rooms=8",
            "kakuro-answer:size=6x6,encoding=all",
            "kakuro-rooms-changed:rooms=3",
            "kakuro-rooms-changed:size=4x2,rooms=4,encoding=all",
            "kakuro-second:size=6x6,encoding=all",
            "kakuro-changed:size=10x10",
            "nurikabe-planted:size=12x12",
            "nurikabe-answer:size=6x6,encoding=all",
            "nurikabe-second:size=10x10",
            "nurikabe-changed:size=7x7,encoding=all",
            "choco-banana-second:size=6x6",
            "knossos-answer:size=6x6",
        ],
    },
    Preset {
        name: "hard",
        summary: "Twenty instances, sixteen unsatisfiable ones of which take MiniSat and CaDiCaL over a minute",
        orders: &[
            "knossos-too-long:size=6x9,rooms=2,count=7",
            "knossos-too-long:size=7x7,rooms=2,count=2",
            "nurikabe-pools:size=8x10,islands=1,count=4",
            "nurikabe-pools:size=10x8,islands=1,count=3",
            "kakuro-rooms-changed:size=4x2,rooms=20,count=1",
            "kakuro-rooms:size=6x3,rooms=30,count=1",
            "knossos-long-rooms:size=14x14,rooms=3,count=1",
            "knossos-pigeonhole:holes=9,extra=0,count=1",
        ],
    },
    Preset {
        name: "competition",
        summary: "Twenty instances to submit to a SAT Competition, nine of them satisfiable",
        orders: &[
            "latin-square-holes:size=39,holes=13,count=5",
            "sudoku-holes:size=36,holes=19,count=4",
            "knossos-too-long:size=6x8,rooms=2,count=4",
            "nurikabe-pools:size=9x9,islands=1,count=3",
            "knossos-parity:pairs=26,count=3",
            "latin-square-stuck:size=29,holes=11,count=1",
        ],
    },
];
