import multiprocessing
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch

from nmt.networks.gru import AttentionGRU, GruSettings
from nmt.threads import side_by_side
from nmt.translator import SearchSettings, Translator

CPU = torch.device("cpu")


@pytest.fixture(autouse=True)
def four_threads():
    before = torch.get_num_threads()
    torch.set_num_threads(4)
    yield
    torch.set_num_threads(before)


def test_tasks_run_at_once_and_share_torch_s_threads():
    meeting = threading.Barrier(2, timeout=30)

    def work(task):
        meeting.wait()
        return task, torch.get_num_threads(), side_by_side(lambda _: torch.get_num_threads(), "xy", CPU)

    assert side_by_side(work, "ab", CPU) == [("a", 2, [2, 2]), ("b", 2, [2, 2])]
    assert torch.get_num_threads() == 4
    with ThreadPoolExecutor(1) as later:
        assert later.submit(torch.get_num_threads).result() == 4


def test_another_thread_does_its_tasks_itself():
    def call():
        return side_by_side(lambda _: threading.get_ident(), "ab", CPU) == [threading.get_ident()] * 2

    with ThreadPoolExecutor(1) as other:
        assert other.submit(call).result()


def test_a_failed_search_leaves_its_other_batches_undone(monkeypatch):
    network = AttentionGRU(GruSettings(embedding_size=4, hidden_size=4), torch.zeros(9, 0))
    translator, failed, searched = Translator(network, SearchSettings(batch_size=1)), threading.Event(), []

    def search(sources, *_):
        searched.append(sources)
        if threading.get_ident() == first_thread:
            raise MemoryError
        failed.wait(30)
        return [[]]

    first_thread, _ = side_by_side(lambda _: threading.get_ident(), "ab", CPU)
    monkeypatch.setattr(translator, "_search", search)
    with pytest.raises(MemoryError):
        translator.translate([[5]] * 20, max_length=3)
    failed.set()
    side_by_side(str, "ab", CPU)  # waits for both threads
    assert len(searched) <= 2


def test_a_task_s_error_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        side_by_side(lambda task: 1 / task, [1, 0], CPU)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_starts_threads_of_its_own():
    side_by_side(abs, [-1, -2], CPU)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(side_by_side, (abs, [-1, -2], CPU)).get(30) == [1, 2]
