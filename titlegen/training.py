"""`train`: from records to a finished model folder."""

import logging
import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from statistics import mean
from typing import Any

from data_prep.corpora.shared import Shared, SharedSettings
from data_prep.errors import UserError
from data_prep.own_files import file_digest
from data_prep.records import Record, parse_records
from nmt.checkpoints import read_curves
from nmt.processes import name_unused_settings, own_accelerator
from titlegen import model_folder, registry, training_run
from titlegen.evaluation.sentence_bleu import title_bleu2
from titlegen.host import host_state_kept
from titlegen.model import Model, load
from titlegen.slots.products.examples import as_example
from titlegen.system import System, Training
from titlegen.training_data import TrainingData, gather

log = logging.getLogger("titlegen")

FEWEST_FOR_FUSION = 200  # references; from fewer, its decoder learns less than the shipped default knows

PathLike = str | os.PathLike[str]


@host_state_kept()
def train(
    records: Iterable[Any],
    out: PathLike,
    *,
    dev: Iterable[Any] | None = None,
    system: str | None = None,
    settings: Mapping[str, Any] | None = None,
    shared: PathLike | None = None,
    start_from: PathLike | None = None,
    lang: str | None = None,
    overwrite: bool = False,
) -> Model:
    """Train a system, save it in the folder `out`, and return it. An interrupted run resumes.

    Without `dev`, some records are set aside. `shared` is a folder from `titlegen prepare shared`; without it the
    model builds its own tokenizer and embeddings. `start_from` is a model to adapt. With `overwrite`, a model in
    `out` stays usable until the new one is whole.
    """
    folder, layer = Path(out), dict(settings or {})
    if start_from and Path(start_from).resolve() == folder.resolve():
        raise UserError(f"{folder}: the adapted model needs a folder of its own; choose another --out")
    training_run.check_destination(folder, overwrite)
    if system:
        registry.create(system, layer)  # a mistyped name or setting is refused before the data is read
    name_unused_settings()
    with own_accelerator() as processes, tempfile.TemporaryDirectory(prefix="titlegen-") as temporary:
        if processes.num_processes > 1:
            log.info(f"training in {processes.num_processes} processes")
        scratch = Path(temporary)
        examples = partial(_examples, lang=lang, system=system or ("copy" if layer or start_from else None))
        data = gather(examples(records), None if dev is None else examples(dev), scratch)
        name, learner = _choose_system(system, layer, start_from, data)
        if learner.needs_shared and not start_from:
            learner.shared = _load_or_build_shared(shared, data, scratch)
        run = {
            "system": name,
            "settings": learner.settings.model_dump(mode="json"),
            "data": data.digest,
            "embeddings": file_digest(learner.shared.embeddings.path) if learner.needs_shared else None,
            "from": model_folder.digest(Path(start_from)) if start_from else None,
        }
        processes.wait_for_everyone()
        if processes.is_main_process:
            training_run.begin_or_resume(folder, run, overwrite)
        processes.wait_for_everyone()
        training = Training(data.train, data.dev, folder / model_folder.CHECKPOINTS, scratch, bool(start_from))
        learner.fit(training)
        if processes.is_main_process:
            curves = {name: read_curves(training.checkpoints)}
            if name == "fusion" and not (system or layer or start_from):
                name, learner = _better_for_listings(learner, training)
            model_folder.save(folder, name, data.kind, learner, curves.get(name))
            training_run.finish(folder, run)
        processes.wait_for_everyone()
        model = load(folder)
        if processes.is_main_process:
            _compare_with_untrained(model, registry.UNTRAINED_DEFAULTS[data.kind], data.dev)
    return model


def _examples(records: Iterable[Any], lang: str | None, system: str | None) -> Iterator[Record]:
    return (as_example(record, system) for record in parse_records(records, lang))


def _choose_system(
    name: str | None, layer: dict[str, Any], start_from: PathLike | None, data: TrainingData
) -> tuple[str, System[Any]]:
    if start_from:
        base_name, kind, system = model_folder.load(Path(start_from), layer)
        if kind != data.kind or name not in (None, base_name):
            raise UserError(f"{start_from}: a {base_name} model for {kind} adapts only as that; train without --from")
        if not system.can_adapt:
            raise UserError(f"{start_from}: {base_name} models cannot be adapted; train without --from")
        return base_name, system
    if not (name or layer) and data.kind == "listings" and len(data.train) < FEWEST_FOR_FUSION:
        name = "styled"
    if not name and any(record.product for record in data.train):
        name = "products"
    name = name or registry.TRAINED_DEFAULTS[data.kind]
    system = registry.create(name, layer)
    if data.kind not in system.kinds:
        raise UserError(f"{name} reads {' or '.join(system.kinds)}, but the records have {data.kind}; choose another")
    return name, system


def _better_for_listings(fusion: System[Any], training: Training) -> tuple[str, System[Any]]:
    """A terse style suits `fusion`'s decoder; for full titles, the shipped default in that style may do better."""
    systems = {"styled": registry.create("styled"), "fusion": fusion}
    systems["styled"].fit(training)
    scores = {name: _bleu2(Model(name, {"listings": system}), training.dev) for name, system in systems.items()}
    log.info(f"BLEU-2 on dev: {', '.join(f'{name} {score:.3f}' for name, score in scores.items())}; keeping the better")
    return max(systems.items(), key=lambda pair: scores[pair[0]])


def _bleu2(model: Model, dev: Sequence[Record]) -> float:
    results = zip(model.generate(dev), dev, strict=True)
    return mean(title_bleu2(result["title"], record.references) for result, record in results)


def _load_or_build_shared(given: PathLike | None, data: TrainingData, scratch: Path) -> Shared:
    if given:
        return Shared.load(Path(given))
    log.info("building the tokenizer and embeddings")
    return Shared.build([data.train, data.unlabelled], SharedSettings(), scratch / "shared")


def _compare_with_untrained(model: Model, default: str, dev: Sequence[Record]) -> None:
    if not log.isEnabledFor(logging.INFO) or all(record.present_title in record.references for record in dev):
        return  # a shop's own titles are the input too, so they can't judge
    trained, untrained = _bleu2(model, dev), _bleu2(load(default), dev)
    default = "the default" if default == model.name else default
    verdict = "use the model" if trained > untrained else f"{default}, which needs no model, is no worse"
    log.info(f"BLEU-2 on {len(dev)} dev records: {model.name} {trained:.3f}, {default} {untrained:.3f}; {verdict}")
