% Broken constraints. A weighted one may be broken at its weight, and a hard one only under `relaxed`.
%
% Input
%   weight(Rule,Price), hard(Rule,Price), frame_rule(Rule)
%   breaks(Construction,State,Slot,Rule)             this step of the order automaton breaks the rule
%   breaks_if_apart(Construction,State,Slot,Rule)    ... if a word is skipped before the slot
%   relaxed                                          the switch that turns hard rules into priced ones
%   excused(Position)                                see inquiry.lp
% Output
%   broken(Phrase,Rule)

#defined weight/2. #defined hard/2. #defined frame_rule/1. #defined breaks/4. #defined breaks_if_apart/4.
#defined relaxed/0. #defined only_complete/0. #defined excused/1.

% Waiving a rule about meaning or agreement is a choice. It is worth its price only to avoid a clash.
{ broken(Phrase,Rule) } :- due(Phrase,Layer,_), holds_unless(Layer,Rule).

broken(Phrase,Rule) :-
    within(Phrase,Found), chosen(Found,nothing,Part), Part = part(Slot,_,_,_), breaks(_,0,Slot,Rule).
broken(Phrase,Rule) :-
    within(Phrase,Found), chosen(Found,found(Construction,State,_,_,_),part(Slot,_,_,_)),
    breaks(Construction,State,Slot,Rule).
broken(Phrase,Rule) :-
    within(Phrase,Found), chosen(Found,found(Construction,State,_,_,End),part(Slot,_,Start,_)), End < Start,
    breaks_if_apart(Construction,State,Slot,Rule).

:- broken(_,Rule), hard(Rule,_), not relaxed.
incomplete :- broken(_,_).

% A frame's rule is broken once, however many constructions around the same head bring the frame in.
% A hard one is a single reason, wherever it fails.
violation(Rule,Head) :- broken(phrase(_,Head,_,_),Rule), frame_rule(Rule), not hard(Rule,_).
violation(Rule,anywhere) :- broken(_,Rule), frame_rule(Rule), hard(Rule,_).
violation(Rule,Phrase) :- broken(Phrase,Rule), not frame_rule(Rule).
cost(constraints,Price,(Rule,Where)) :- violation(Rule,Where), weight(Rule,Price).
cost(constraints,Price,(Rule,Where)) :- violation(Rule,Where), hard(Rule,Price).

% The switch asks why a sentence does not hang together, so hanging together comes before any price.
apart(skipped,Position) :- skipped(Position), not excused(Position), relaxed.
apart(fragment,Start) :- extra_fragment(Start), relaxed.
apart(root,none) :-
    fragment(Phrase), Phrase = phrase(_,Head,_,_), topmost(Head), not rooted(Phrase), root_named, relaxed.
#minimize { 1@2,Reason,Where : apart(Reason,Where) }.
% Under the switch, only_complete asks for no more than that.
:- only_complete, apart(_,_).

#show broken/2.
