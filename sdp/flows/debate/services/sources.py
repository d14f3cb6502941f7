"""What a debate can search: the project's documents, and its members' memory."""

from pathlib import Path

from sdp.flows.debate.documents import document_id
from sdp.flows.debate.parts import is_part
from sdp.memory.notes import Memory
from sdp.memory.search import passages
from sdp.model.flow_data import Passage
from sdp.user_config import config_dir
from sdp.workspace.transaction import Transaction


def memory_dir() -> Path:
    return config_dir() / "memory"


def documents(txn: Transaction) -> dict[str, str]:
    files = txn.work().files
    return {name: text for name, text in files.items() if not is_part(name)}


def document_passages(txn: Transaction) -> list[Passage]:
    named = ((f"doc:{document_id(name)}", text) for name, text in documents(txn).items())
    return [passage for source, text in named for passage in passages(source, text)]


def memory_passages(memories: list[Memory]) -> list[Passage]:
    """The memories as passages. Each carries its debate's question, and is found by that too."""
    return [
        Passage(
            source=f"memory:{memory['member']}/{memory['project']}",
            line=number,
            text=f"({memory['question'][:200]})\n{piece['text']}",
        )
        for memory in memories
        for number, note in enumerate(memory["notes"], 1)
        for piece in passages("", note)
    ]
