//! The findings on a subject that matches no single known mistake, in words that the terminal, the
//! page and the JSON share. None is worded more strongly than its evidence allows.

use banrye_reference::{Mistake, Pair};
use serde_json::{Value, json};

use super::{Labelled, details, labelled};
use crate::builtin::mistakes::{
    Diagnosis, EventCorrelation, FailureCount, OtherFindings, PartialMatch,
};
use crate::i18n::{Message, say};
use crate::pipeline::{ConstantOutput, Report};

/// Not escaped, though they may quote the program's output.
pub(super) fn rows(report: &Report) -> Vec<Labelled> {
    let diagnosis = |text| labelled(say!("Diagnosis"), text);
    if let Some(constant) = &report.constant_output {
        return vec![diagnosis(constant_output(report, constant))];
    }
    let mut rows = Vec::new();
    let Some(OtherFindings { pairs, partial, event, .. }) = &report.other_findings else {
        return rows;
    };
    if let [first, others @ ..] = &pairs[..] {
        rows.push(diagnosis(pair(first)));
        rows.extend(first.mistake.mistakes().into_iter().flat_map(described));
        rows.extend(others.iter().map(|other| labelled(say!("Or"), pair(other))));
    }
    if let Some(partial) = partial {
        rows.push(labelled(say!("In part"), partial_match(partial)));
        rows.push(labelled(say!("Rule"), &partial.mistake.rule));
    }
    rows.extend(event.as_ref().map(|it| labelled(say!("Goes with"), separating_event(it))));
    rows
}

fn constant_output(report: &Report, ConstantOutput { cases, answers }: &ConstantOutput) -> Message {
    const SHORT: usize = 20;
    let output = report.finding().map_or("", |finding| finding.failure.trial.actual().trim());
    match output {
        "" => say!(
            "It printed nothing on all {cases} cases tried, which have {answers} different right \
             answers.",
            cases,
            answers
        ),
        _ if output.len() <= SHORT && !output.contains('\n') => say!(
            "It answered {output} on all {cases} cases tried, which have {answers} different right \
             answers.",
            output,
            cases,
            answers
        ),
        _ => say!(
            "It printed the same output on all {cases} cases tried, which have {answers} different \
             right answers.",
            cases,
            answers
        ),
    }
}

fn pair(diagnosis: &Diagnosis<Pair>) -> Message {
    let [first, second] = diagnosis.mistake.mistakes().map(|mistake| mistake.name);
    let evidence = details::evidence(diagnosis);
    say!("{first} and {second} together ({evidence})", first, second, evidence)
}

fn described(Mistake { name, summary, rule, .. }: &Mistake) -> [Labelled; 2] {
    [(say!("Acts like"), format!("{name}: {summary}")), labelled(say!("Rule"), rule)]
}

fn partial_match(PartialMatch { mistake, wrong, same, unexplained }: &PartialMatch) -> String {
    let Mistake { name, summary, .. } = mistake;
    let evidence = say!(
        "That would explain this case, but not all. Your program gives the same wrong answer on \
         {same} of {wrong} cases where that mistake is wrong, but differs from it on \
         {unexplained} of those tried, so it may have a second bug or only a similar one.",
        same,
        wrong,
        unexplained
    );
    format!("{name}: {summary}\n{evidence}")
}

fn separating_event(EventCorrelation { event, with, without }: &EventCorrelation) -> String {
    let evidence = say!(
        "Your program is wrong in {wrong} of {games} games where that happens, as it does here, \
         and in {other_wrong} of {others} others.",
        wrong = with.wrong,
        games = with.games,
        other_wrong = without.wrong,
        others = without.games,
    );
    format!("{}\n{evidence}", event.summary)
}

/// One field for each kind of claim.
pub(super) fn json(report: &Report) -> [(&'static str, Value); 4] {
    let constant = report.constant_output.as_ref();
    let constant = constant.map(|it| json!({"cases": it.cases, "answers": it.answers}));
    let other_findings = report.other_findings.as_ref();
    let pairs = other_findings.iter().flat_map(|other_findings| &other_findings.pairs).map(|it| {
        let names = it.mistake.mistakes().map(|mistake| mistake.name);
        json!({"mistakes": names, "cases": it.cases, "wrong": it.wrong})
    });
    let partial = other_findings.and_then(|other_findings| other_findings.partial.as_ref()).map(|it| {
        let PartialMatch { mistake, wrong, same, unexplained } = it;
        json!({"mistake": mistake.name, "wrong": wrong, "same": same, "unexplained": unexplained})
    });
    let score = |FailureCount { games, wrong }| json!({"games": games, "wrong": wrong});
    let event = other_findings.and_then(|other_findings| other_findings.event.as_ref()).map(|it| {
        json!({
            "name": it.event.name,
            "summary": it.event.summary.english(),
            "with": score(it.with),
            "without": score(it.without),
        })
    });
    [
        ("constant_output", constant.into()),
        ("mistake_pairs", pairs.collect()),
        ("partial_match", partial.into()),
        ("separating_event", event.into()),
    ]
}
