"""One small quiz in every shape that the importers read."""

import json

from voice_host.quiz.importers.reading import read_bytes
from voice_host.quiz.importers.records import Told

QUIZ = [
    ("Which fish is Nemo?", ["Clownfish", "Tuna", "Pike"], 0),
    ("Who plays Rocky?", ["Al Pacino", "Sylvester Stallone", "Mr. T"], 1),
    ("Where is Casablanca?", ["Egypt", "Spain", "Morocco"], 2),
]
ROWS = [
    {"q": q, "o": o, "i": at, "n": at + 1, "k": "ABC"[at], "a": o[at], "w": o[:at] + o[at + 1 :]}
    for q, o, at in QUIZ
]
OUTRIGHT = [(row["q"], row["a"], ()) for row in ROWS]
CHOICE = [(row["q"], row["a"], tuple(row["w"])) for row in ROWS]
OPTIONS = "{o[0]},{o[1]},{o[2]}"


def lines(top, each, end=""):
    return top + "".join(each.format(**row) + "\n" for row in ROWS) + end


def objects(make, wrap=lambda items: items):
    return json.dumps(wrap([make(**row) for row in ROWS]))


def read(data, name="quiz", **told):
    return read_bytes(data if isinstance(data, bytes) else data.encode(), name, Told(**told))


def gist(data, **told):
    return [(card.question, card.answer, card.wrong) for card in read(data, **told).cards]


WITH_OPTIONS = [
    lines("Question,Answer,Answer,Answer,Correct\n", "{q}," + OPTIONS + ",{n}"),
    objects(lambda q, o, i, **_: {"q": q, "a": o, "c": i}),
    objects(lambda q, a, w, **_: {"question": q, "correct": a, "answers": w}),
    lines("Question #,Question Text,A,B,C,Answer\n", "{n},{q}," + OPTIONS + ",{k}"),
    lines("question_value,question_en,opt1,opt2,opt3,answer_index\n", "200,{q}," + OPTIONS + ",{i}"),
    lines("Frage,Antwort 1,Antwort 2,Antwort 3,Richtige Antwort\n", "{q}," + OPTIONS + ",Antwort {n}"),
    lines("Pregunta,Respuesta correcta,Respuesta incorrecta 1,Incorrecta 2\n", "{q},{a},{w[0]},{w[1]}"),
    lines("Question,Bonne réponse,Mauvaise réponse 1,Mauvaise réponse 2\n", "{q},{a},{w[0]},{w[1]}"),
    lines("Otázka,Správná odpověď,Špatná 1,Špatná 2\n", "{q},{a},{w[0]},{w[1]}"),
    lines("Domanda,Uno,Due,Tre,Giusta\n", "{q}," + OPTIONS + ",{k}"),
    lines("question,red,blue,green,answer\n", "{q}," + OPTIONS + ",{a}"),
    lines("question,alt1,alt2,alt3,answer\n", "{q}," + OPTIONS + ",{n}"),
    lines("question,alternatives,answer\n", "{q},{o[0]}|{o[1]}|{o[2]},{a}"),
    lines("question,options,answer\n", '{q},"{o}",{i}'),
    lines("question,choices,answer\n", "{q},A) {o[0]} B) {o[1]} C) {o[2]},{k}"),
    lines("question,answer,wrong answers\n", '{q},{a},"{w[0]}, {w[1]}"'),
    lines("question,answer\n", "{q} a) {o[0]} b) {o[1]} c) {o[2]},{k}"),
    lines("question,A,B,C,correct,answer\n", "{q}," + OPTIONS + ",{k},{a}"),
    lines("", "{n},{q}," + OPTIONS + ",{k}"),
    lines("", "{q},{a}," + OPTIONS),
    lines("", "{q}||{o[0]}||{o[1]}||{o[2]}||{n}"),
    lines("My quiz\n", "{q}\nA) {o[0]}\nB) {o[1]}\nC) {o[2]}\nANSWER: {k}"),
    lines("", "{n}. {q}\n   a) {o[0]}  b) {o[1]}  c) {o[2]}\n   Answer: {k}) {a}\nExplanation: it is so.\n"),
    lines("", "Q{n}: {q}\n1. {o[0]}\n2. {o[1]}\n3. {o[2]}\nCorrect answer: {n}\n"),
    lines("", "### Question {n}\n{q}\n- A. {o[0]}\n- B. {o[1]}\n- C. {o[2]}\n\n**Answer: {k}**\n"),
    lines("", "{n}. {q}\nA: {o[0]}\nB: {o[1]}\nC: {o[2]}\n") + lines("Answers\n", "{n}. {k}"),
    lines("", "{q}\n{w[0]}\n{a}*\n{w[1]}\n"),
    lines(
        "// Film\n$CATEGORY: film\n\n", "::T{n}::[html]<p>{q}</p>{{\n={a}#Yes\n~{w[0]}#No\n~%0%{w[1]}\n}}\n"
    ),
    lines("questions:\n", "  - question: {q}\n    options: {o}\n    answer: {i}"),
    objects(lambda q, o, k, **_: {"q": q, "options": dict(zip("ABC", o, strict=True)), "answer": k}),
    objects(lambda q, a, w, **_: {"question": {"text": q}, "correctAnswer": a, "incorrectAnswers": w}),
    objects(lambda q, o, a, **_: {"text": q, "answers": [{"text": x, "isCorrect": x == a} for x in o]}),
    objects(lambda q, o, a, **_: {"question": q, "answers": {x: x == a for x in o}}),
    objects(lambda q, o, i, **_: {"domanda": q, "risposte": o, "giusta": i}),
    objects(lambda q, o, i, **_: {"question": {"text": q, "choices": o}, "correct_index": i}),
    objects(
        lambda q, o, a, **_: {
            "question": q,
            "options": [{"id": f"x{len(x)}{x[0]}", "text": x} for x in o],
            "answer": f"x{len(a)}{a[0]}",
        }
    ),
    objects(
        lambda q, o, k, **_: {
            "question": q,
            "answers": {f"answer_{c}": x for c, x in zip("abc", o, strict=True)},
            "correct_answers": {f"answer_{c}_correct": str(c == k.lower()).lower() for c in "abc"},
        }
    ),
    objects(
        lambda q, o, k, **_: {
            "question": q,
            "options": [f"{c}. {x}" for c, x in zip("ABC", o, strict=True)],
            "answer": k,
        }
    ),
    objects(
        lambda q, o, a, **_: {"question": q, "options": o, "answer": a},
        lambda items: {
            "title": "Do you know film?",
            "quiz": {"film": {f"q{at}": each for at, each in enumerate(items)}},
        },
    ),
    objects(
        lambda q, o, n, **_: {"question": q, "options": o, "answer": n},
        lambda items: {"rounds": [{"name": "One", "questions": [each]} for each in items]},
    ),
    objects(lambda q, o, k, **_: [q, *o, k]),
    lines("", "{q}," + OPTIONS + ",{k},It is the one in place {n}"),
    lines("question,stuff,answer\n", "{q},{o[0]}|{o[1]}|{o[2]},{n}"),
    lines("Question;Réponses possibles;Bonne réponse\n", "{q};{o[0]}, {o[1]}, {o[2]};{n}"),
    lines("question,opa,opb,opc,cop\n", "{q}," + OPTIONS + ",{i}"),
    lines("Question,Option One,Option Two,Option Three,Answer\n", "{q}," + OPTIONS + ",{n}"),
    lines("Question,Answer 1 (correct),Answer 2,Answer 3\n", "{q},{a},{w[0]},{w[1]}"),
    lines("question,options,answer\n", "{q}," + OPTIONS + ",{a}"),
    lines("question,options,answer\n", "{q},{o[0]}/{o[1]}/{o[2]},{a}"),
    lines("question,choices,label\n", "{q},['{o[0]}' '{o[1]}' '{o[2]}'],{i}"),
    lines("question,answer,other options\n", "{q},{a},{w[0]}|{w[1]}"),
    lines("", "{q}\nA.{o[0]}\nB.{o[1]}\nC.{o[2]}\nThe correct answer is {k}.\n"),
    lines("", "{q}\nA. {o[0]}\nB. {o[1]}\nC. {o[2]}\nAnswer: {k} - {a}, of course.\n"),
    lines("", "{n}. {q}\na) {w[0]}\nb) **{a}**\nc) {w[1]}\n"),
    lines("// Film\nconst quiz = [\n", "  {{ question: '{q}', options: {o}, answer: {i}, }},", "];"),
    objects(lambda q, o, k, **_: {"q": q, "choices": {"text": o, "label": list("ABC")}, "answerKey": k}),
    objects(lambda q, o, a, **_: {"q": q, "options": [{x: x == a} for x in o]}),
    objects(
        lambda q, o, a, **_: {"q": q, "answers": [{"text": {"en": x}, "score": 5 * (x == a)} for x in o]}
    ),
    objects(lambda q, o, a, **_: {"q": q, "options": o, "answer": a, "wrongAnswerText": "Bad luck"}),
    objects(lambda q, a, w, **_: {"question": q, "correct": a, "rest": w}),
    json.dumps({"words": {row["q"]: {"answer": row["a"], "wrong": row["w"]} for row in ROWS}}),
    lines("MCQ,Choices,Correct\n", "{q},a-> {o[0]} || b-> {o[1]} || c-> {o[2]},{k}"),
    lines("MCQ,Choices,Correct\n", "{q},a : {o[0]} | b : {o[1]} | c : {o[2]},{k}"),
    lines("Otázka,Správně,Distraktor 1,Distraktor 2\n", "{q},{a},{w[0]},{w[1]}"),
    lines("question,answer,is_correct\n", "{q},{w[0]},0\n{q},{a},1\n{q},{w[1]},0"),
    lines("question_id,question,option,correct\n", "{n},{q},{w[0]},\n{n},,{a},x\n{n},,{w[1]},"),
    lines("Film night\n", "({n}) {q}\n{o[0]}\n{o[1]}\n{o[2]}\n{n}"),
    lines("", "Film\n{q}\n{o[0]}\n{o[1]}\n{o[2]}\n{a}\n"),
    lines("", "{q}#{o[0]}#{o[1]}#{o[2]}#{k}"),
    lines("", "{q}*{o[0]}*{o[1]}*{o[2]}*{a}"),
    lines("var quiz=\n[\n", "{{question: '{q}',\noptions: {o},\ncorrect: '{k}'}},", "]"),
    lines("", "#Q {q}\n^ {a}\nA {o[0]}\nB {o[1]}\nC {o[2]}\n"),
    lines("[\n", '{{"question": "{q}",\n"options": {o},\n"answer": "{a}"}},', "]"),
    lines(
        "<quiz>\n",
        '<question type="multichoice">\n<questiontext><text>{q}</text></questiontext>\n'
        '<answer fraction="0"><text>{w[0]}</text></answer><answer fraction="100"><text>{a}</text></answer>\n'
        '<answer fraction="0"><text>{w[1]}</text></answer></question>',
        "</quiz>",
    ),
]
WITHOUT = [
    lines("Q,A\n", "{q},{a}"),
    lines("id,question_id,question,answer_time,answer\n", "{n},{n},{q},30,{a}"),
    lines("Film night\n\n", "{q}\t{a}"),
    lines("", "Film;{q};{a};easy"),
    lines("", "{a},{q}"),
    lines("", "{q}\t{a}\tfilm"),
    lines("", "{n}. {q} - {a}"),
    lines("", "{q}\n{a}\n"),
    lines("", "{q}*{a}*something else"),
    lines("", "{q}`{a}"),
    lines('"Frage,Antwort"\n', '"""{q}"",""{a}"""'),
    lines("", "{n}. {q} ({a})"),
    *(lines("", f"{{q}}{mark}{{a}}") for mark in ("#", ":", " => ", "~", "::", " ")),
    lines("", "{q}#{a}").replace("Morocco", "Morocco#Maroc"),
    lines("question,answer\n", "{a},{q}"),
    lines("| # | Question | Answer |\n|---|---|---|\n", "| {n} | {q} | **{a}** |"),
    lines("#separator:Semicolon\n#html:true\n#deck column:1\n#tags column:4\n", "Film;<b>{q}</b>;{a};x"),
    lines("Round 1: film\n", "{n}) {q} Answer: {a}"),
    lines("", "Q: {q}\nA: {a}"),
    lines("", "Category: Film\nQuestion: {q}\nAnswer: {a}\n"),
    lines("", "{n}. {q}\nOdpověď: {a}"),
    lines("Questions\n", "{n}. {q}") + lines("\n## Answers\n", "{n}. {a}"),
    lines("AUTHOR: me\nCONFIG:\n  bot_plays: no\n", "{q}:\n- {a}\n- something else"),
    lines("question,answer,description\n", "{q},{a},It is {a} of course"),
    "Sure! Here it is:\n\n```json\n" + objects(lambda q, a, **_: {"q": q, "a": a}) + "\n```\nEnjoy!",
    lines("Question Category,Question Title,Answer format,Answer in full\n", "Films for us all,{q},text,{a}"),
    lines("Question,Correct %,Correct,Incorrect,Answer\n", "{q},{n}0,{n}1,{n}2,{a}"),
    lines("QUESTION,ANSWER\n", "Question,Answer \n{q},{a}"),
    lines("", "Topic {k},{q},{a}"),
    lines("", "{q},{a},{n}00"),
    lines("question,answer\n", "<p>**{q}**,<ul><li>{a}&nbsp;<br></li></ul>"),
    lines("", "Q{n}. {q}\nA{n}. {a}\n"),
    "Here:\n~~~json\n" + objects(lambda q, a, **_: {"q": q, "a": a}) + "\n~~~\n",
    lines("", "Q. {q}\nA. {a}\n"),
    lines("", "{n} {q} (2 points)\nAns. {a}\n"),
    lines("", "Frage {n}: {q}\nAntwort: {a}\n"),
    lines("", "{n}. {q} A: {a}"),
    lines("", "{n}. {q}\xa0Answer:\xa0{a}"),
    lines("", "{n}. {q} **{a}**"),
    lines("", "{n}. {q}\n   - {a}"),
    lines("", "{n}. {q}\n✅ Answer: ||{a}||"),
    lines("", "{n}. {q}\n<details><summary>Show</summary>\n{a}\n</details>\n"),
    lines("", "Question: {q}\nAnswer: #{a}#\n"),
    lines("", "Round {n}\n1. {q}") + lines("ANSWERS\n", "Round {n}\n1. {a}"),
    json.dumps({row["q"]: row["a"] for row in ROWS}),
]
