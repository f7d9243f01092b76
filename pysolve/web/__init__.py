"""The local page of `pysolve serve`. Like `cli` and `api`, it only makes requests of `operations` and presents updates.

A click in `static/` posts a question with the texts on the page. `guard` admits it, and `server` starts a worker, in
which `projects` makes a job of the texts and `answers` runs the operation. Its records stream back as lines of JSON.
"""
