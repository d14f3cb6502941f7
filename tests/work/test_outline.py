"""Definitions are found by their shape, in any language. In each sample, `>` marks the lines expected."""

import pytest

from sdp.work.lookup.outline import definitions, enclosing

SAMPLES = {
    "c": """
 static int drain(struct queue *q);

>/* Empties the queue. */
>static int
>drain(struct queue *q,
>      int most)
>{
>    if (drain(q->next, most)) {
>#ifdef DEBUG
>        goto out;
>#endif
>    }
>out:
>    return 0;
>}

 void stop(void) {
     drain(&main_queue, 1);
     struct drain *state;
 }""",
    "c-struct": """
>struct drain {
>    int size;
>};
 struct drain *make(void);""",
    "c-macro": """
 #include <stdio.h>
>#define drain(q) \\
>    empty(q)
 #define other 1""",
    "go": """
>func (q *Queue) drain(most int) error {
>\treturn nil
>}

 func stop() { q.drain(1) }""",
    "rust": """
 impl Queue {
>    #[inline]
>    pub(crate) fn drain<T>(
>        &mut self,
>    ) -> Vec<T> {
>        Vec::new()
>    }

     fn stop(&mut self) {
         if self.drain().is_empty() {
             return;
         }
     }
 }""",
    "python": """
 class Queue:
>    @locked
>    async def drain(
>        self,
>    ) -> None:
>        self.rows = []
>
>        return None

     def stop(self):
         drain(self)""",
    "python-constant": """
>drain: list[int] = [
>    1,
>]
 other = drain == 2""",
    "javascript": """
 class Queue {
>    drain(most) {
>        return most;
>    }

     stop() {
         drain(() => {
             this.done = true;
         });
     }
 }""",
    "arrow": """
>export const drain = async (queue) => {
>  await queue.next();
>};
 drain(queue);""",
    "lua": """
>local function drain(queue)
>    return queue
>end
 drain({})""",
}


@pytest.mark.parametrize("language", SAMPLES)
def test_a_definition_is_found_whole_and_a_use_is_not(language):
    marked = SAMPLES[language].split("\n")[1:]
    found = [at for span in definitions([line[1:] for line in marked], "drain") for at in span]
    assert found == [at for at, line in enumerate(marked) if line.startswith(">")]


@pytest.mark.parametrize(
    ("language", "inside", "opening"),
    [
        ("c", "goto out", "drain(struct queue *q,"),
        ("c", "main_queue", "void stop(void) {"),
        ("rust", "return;", "fn stop(&mut self) {"),
        ("rust", "Vec::new", "pub(crate) fn drain<T>("),
        ("python", "return None", "async def drain("),
        ("javascript", "this.done", "stop() {"),
        ("python-constant", "other", None),
    ],
)
def test_a_line_is_placed_in_its_own_function(language, inside, opening):
    lines = [line[1:] for line in SAMPLES[language].split("\n")[1:]]
    at = enclosing("code", lines, next(at for at, line in enumerate(lines) if inside in line))
    assert (None if at is None else lines[at].strip()) == opening


def test_a_line_of_prose_is_placed_in_its_section():
    assert enclosing("a.md", ["# Title", "## Writes", "", "Text."], 3) == 1
