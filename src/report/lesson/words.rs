//! What a lesson says besides a problem's own text. `{name}` stands for an argument.

use crate::lang::Lang;

pub(super) struct Wording {
    pub source: &'static str,
    pub limits: &'static str,
    pub no_extra_time: &'static str,
    pub unconfirmed: &'static str,
    pub allowances: &'static str,
    pub seconds: &'static str,
    pub input: &'static str,
    pub output: &'static str,
    pub steps: &'static str,
    pub step: &'static str,
    pub every_step: &'static str,
}

impl Wording {
    pub(super) fn of(lang: Lang) -> &'static Self {
        match lang {
            Lang::En => &ENGLISH,
            Lang::Ko => &KOREAN,
        }
    }
}

const ENGLISH: Wording = Wording {
    source: "Source: Baekjoon Online Judge, problem {number}, retold in our own words.",
    limits: "Time limit: {time}. Memory limit: {memory}.",
    no_extra_time: "The judge gave slower languages no extra time.",
    unconfirmed: "These limits are unconfirmed: the judge's own are not known.",
    allowances: "banrye holds C and C++ to these limits, and allows other languages more:",
    seconds: "{seconds} s",
    input: "Example input",
    output: "Example output",
    steps: "The example, step by step",
    step: "Step {step}",
    every_step: "Only the main steps are shown. To see them all, save the input as example.in \
        and run:",
};

const KOREAN: Wording = Wording {
    source: "출처: 백준 온라인 저지 {number}번. 설명은 새로 썼다.",
    limits: "시간 제한: {time}, 메모리 제한: {memory}",
    no_extra_time: "원래 채점에서는 언어별 추가 시간이 없었다.",
    unconfirmed: "원래 문제의 제한을 확인하지 못해서, 위 값은 추정치이다.",
    allowances: "banrye는 C와 C++에 이 제한을 그대로 쓰고, 다른 언어에는 다음만큼 허용한다.",
    seconds: "{seconds}초",
    input: "예제 입력",
    output: "예제 출력",
    steps: "예제 진행 과정",
    step: "장면 {step}",
    every_step: "주요 장면만 실었다. 모든 장면을 보려면 예제 입력을 example.in에 저장하고 다음을 실행한다.",
};
