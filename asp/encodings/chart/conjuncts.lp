% Gaps in a coordination. A gap is in all conjuncts or in none, and one filler fills them all:
% "what did you see _ and chase _".
%
% Input
%   conjunct(Slot,Rule)            the rule is broken if the conjuncts' gaps differ
% Output
%   again(Filler,Phrase)           the filler has already filled a gap in an earlier conjunct

% A later conjunct has the same gaps as those before it, so they are counted once.
way(found(Construction,Next,open(none,Gaps),Start,End),
    found(Construction,State,open(none,Gaps),Start,Middle), part(Slot,open(none,Gaps),Resume,End)) :-
    awaits(found(Construction,State,open(none,Gaps),Start,Middle),Slot,Next,Resume),
    part(Slot,open(none,Gaps),Resume,End), conjunct(Slot,_).
later(Phrase,Child) :-
    within(Phrase,Found), chosen(Found,found(_,_,open(_,_),_,_),Part), Part = part(Slot,open(_,_),_,_),
    conjunct(Slot,_), chosen(Part,_,Child).

gaps_in(word,0).
gaps_in(Kind,0) :- kind(_,Kind).
gaps_in(open(Kind,Gaps),Gaps) :- kind(_,Kind), gaps(Gaps).
broken(Phrase,Rule) :-
    conjunct(Slot,Rule), daughter(Phrase,Slot,phrase(Part,_,_,_)), Phrase = phrase(Whole,_,_,_),
    gaps_in(Whole,Gaps), not gaps_in(Part,Gaps).

again(Filler,Child) :- reaches(Filler,Phrase), later(Phrase,Child).
again(Filler,Child) :- again(Filler,Phrase), daughter(Phrase,_,Child), Child = phrase(open(_,_),_,_,_).

% Each conjunct has the fillers that any has, and each of them once.
has(Phrase,Filler) :- displaced(Phrase,_,Filler).
has(Phrase,Filler) :- reaches(Filler,Phrase), daughter(Phrase,_,Child), has(Child,Filler).
:- has(Phrase,Filler), conjunct(Slot,Rule), daughter(Phrase,Slot,Child), not has(Child,Filler), not broken(Phrase,Rule).
:- again(Filler,Phrase), 2 <= #count { Slot : displaced(Phrase,Slot,Filler);
    Child : daughter(Phrase,_,Child), has(Child,Filler), not later(Phrase,Child) }.
