"""Charts of what is counted value by value. A circular gene has no mean, so none is drawn."""

import colorsys

import numpy as np

from evo3d.core.world import VALUES, Spectrum
from evo3d.lab.charts.chart import Chart, Series
from evo3d.lab.charts.ticks import Axis, covering
from evo3d.lab.frame import Frame
from evo3d.lab.nouns import worded

OTHERS = "Others"

_MOST_BANDS = 8
_OTHERS_COLOUR = "#c9ccd2"
_LIGHTNESSES, _SATURATION = (0.56, 0.7), 0.62
# Wider than one value, or a lone allele would be thinner than a pixel.
_ALLELE_BAR, _AMOUNT_BAR = 6, 3


def distributions(frame: Frame) -> list[Chart]:
    """How many of the living have each value now. Values that nobody has get no row."""
    pairs = zip(frame.world.spectra, _record(frame)[1][-1], strict=True)
    return [_distribution(frame, spectrum, counts) for spectrum, counts in pairs]


def allele_frequencies(frame: Frame) -> list[Chart]:
    """For each gene, a band for each of the alleles that have been commonest."""
    steps, counts = _record(frame)
    seasons = steps / frame.world.steps_per_season
    return [
        _frequencies(frame, spectrum, seasons, counts[:, index])
        for index, spectrum in enumerate(frame.world.spectra)
        if spectrum.circular
    ]


def _record(frame: Frame) -> tuple[np.ndarray, np.ndarray]:
    """Steps up to the frame's own, and (steps, spectra, VALUES) counts."""
    rows, lattice = frame.chronicle.spectra, frame.scene.lattice
    if lattice is None:
        return rows["step"], rows["counts"]
    rows = rows[: np.searchsorted(rows["step"], frame.step)]
    return np.append(rows["step"], frame.step), np.concatenate([rows["counts"], [lattice.spectra]])


def _distribution(frame: Frame, spectrum: Spectrum, counts: np.ndarray) -> Chart:
    values, living = np.flatnonzero(counts), worded(frame.world, "animals")
    return Chart(
        title=spectrum.label,
        unit=f"{living}, neutral" if spectrum.neutral else living,
        x_label="Allele" if spectrum.circular else spectrum.label,
        xs=values.astype(float),
        series=(Series(living.capitalize(), spectrum.colour, counts[values]),),
        x_axis=Axis(-_ALLELE_BAR, VALUES + _ALLELE_BAR, whole=True),
        y_axis=covering(0, counts.max(), whole=True),
        name_row=lambda row: str(values[row]),
        bar_width=_ALLELE_BAR if spectrum.circular else _AMOUNT_BAR,
        when_empty="None is alive.",
    )


def _frequencies(
    frame: Frame, spectrum: Spectrum, seasons: np.ndarray, counts: np.ndarray
) -> Chart:
    living = counts.sum(axis=1)
    percent, peaks = 100 / np.maximum(living, 1), counts.max(axis=0)
    alleles = np.sort(np.argsort(-peaks, kind="stable")[:_MOST_BANDS])
    shown = slice(None if len(seasons) > 1 else 0)  # one moment makes no band
    bands = [
        Series(f"{spectrum.name} {allele}", _hue(allele), (counts[:, allele] * percent)[shown])
        for allele in alleles[peaks[alleles] > 0].tolist()
    ]
    rest = (living - counts[:, alleles].sum(axis=1)) * percent
    return Chart(
        title=spectrum.label,
        unit="%, neutral" if spectrum.neutral else worded(frame.world, "% of animals"),
        x_label="Seasons",
        xs=seasons[shown],
        series=(*bands, Series(OTHERS, _OTHERS_COLOUR, rest[shown])),
        x_axis=covering(0, seasons[-1], whole=True),
        y_axis=Axis(0, 100, whole=True),
        name_row=lambda row: f"{seasons[row]:,.2f}",
        newest_first=True,
        when_empty="Not begun yet.",
        stacked=True,
        places=1,
    )


def _hue(allele: int) -> str:
    """Round the colour wheel, as the gene goes round. Odd alleles are paler, to tell more apart."""
    shade = colorsys.hls_to_rgb(allele / VALUES, _LIGHTNESSES[allele % 2], _SATURATION)
    return "#" + bytes(round(255 * channel) for channel in shade).hex()
