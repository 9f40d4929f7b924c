% Asking why not: an analysis that must use some construction, or may break only some constraints.
%
% Input
%   forced(Source)                 one of these words or constructions must be used
%   faulty(Construction,Rule)      this copy of a construction breaks the rule by being used
%   kept(Rule)                     the rule may not be broken, even under the switch in violations.lp
%   fewer_than(Count)              an earlier answer broke this many hard rules
%   excused(Position)              no entry covers this word, so it alone keeps nothing from hanging together

#defined forced/1. #defined faulty/2. #defined kept/1. #defined built/2. #defined violation/2.
#defined hard/2. #defined unfilled/2. #defined only_complete/0. #defined fewer_than/1.

obeyed :- forced(Construction), used(found(Construction,_,_,_,_)).
obeyed :- forced(Construction), built(phrase(link(_),_,_,_),Construction).
obeyed :- forced(Word), present(head(Word,_,_)).
:- forced(_), not obeyed.

broken(Phrase,Rule) :- built(Phrase,Construction), faulty(Construction,Rule).
:- broken(_,Rule), kept(Rule).

% An unfilled gap is a missing constituent, and a faulty copy stands for that.
:- unfilled(_,_), only_complete.

% The fewest broken constraints come before any price.
:- fewer_than(Count), Count <= #count { Rule,Where : violation(Rule,Where), hard(Rule,_) }.
#minimize { 1@1,Rule,Where : violation(Rule,Where), hard(Rule,_) }.
