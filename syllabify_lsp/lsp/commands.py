"""The command that saves a word's count."""

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from syllabify_lsp.core import SyllabifyError
from syllabify_lsp.lsp.configuration import apply_settings
from syllabify_lsp.lsp.server import Server

SAVE_WORD = "syllabify.saveWord"


def register(server: Server) -> None:
    server.command(SAVE_WORD)(save_word)


def save_word(ls: Server, uri: str, word: str, count: int) -> None:
    from syllabify_lsp.settings import saving

    if uri not in ls.buffers:
        raise JsonRpcInvalidParams("the file is not open")
    path = ls.projects.word_list_for(ls.buffers[uri].folder)
    try:
        saving.save_word(path, word, count)
    except SyllabifyError as error:
        ls.tell(types.MessageType.Error, str(error))
    else:
        ls.tell(types.MessageType.Info, f"saved the word in {path}")
        apply_settings(ls)
