% Production's chart. It has the items of chart.lp, so that the same files choose, constrain and price them.
% Where those have a span, these have a Use: one way in which a word or construction fits the meaning.
%
% Input
%   use(Use,Source)                Source is a word or a construction
%   candidate(Use,Slot,Child)      this other use has the right meaning to fill the slot
%   spells(Slot,Word)              the slot is this literal word
%   repeated(Slot)                 see repeats.lp
%   copy(Use,Original)             the same again, for a construction that can be nested in itself
%   top(Use)                       the use might be the whole utterance
%   kind/2, seat/3, in_group/2, designated/1, step/5 and final/2, as in chart.lp
% Output
%   way(Item,Earlier,Last), fragment(Phrase), parent(Child,Where), in_use(Use)
%
% Items
%   phrase(Kind,Head,Use,0)
%   part(Slot,Head,Use,repeats(Count))       Count tells the fillers of repeated slots apart
%   found(Construction,State,Head,Use,repeats(Count))

#defined candidate/3. #defined copy/2. #defined spells/2. #defined repeated/1. #defined unfilled/2.

word(Word,Use,0) :- use(Use,Word), not kind(Word,_).
phrase(word,head(Word,Use,0),Use,0) :- use(Use,Word), not kind(Word,_).

% What could fill a slot of a use. Only a designated slot remembers its filler's head.
offer(Use,Slot,phrase(Kind,head(Source,From,0),Child,0)) :-
    candidate(Use,Slot,Child), phrase(Kind,head(Source,From,0),Child,0),
    seat(Slot,Source,Group), in_group(Kind,Group).
offer(Use,Slot,phrase(word,head(Word,(Use,Slot),0),literal,0)) :-
    use(Use,Construction), step(Construction,_,Slot,_,_), spells(Slot,Word).

way(part(Slot,Head,Use,repeats(0)), nothing, phrase(Kind,Head,Child,0)) :-
    offer(Use,Slot,phrase(Kind,Head,Child,0)), designated(Slot).
way(part(Slot,none,Use,repeats(0)), nothing, Phrase) :-
    offer(Use,Slot,Phrase), not designated(Slot), not repeated(Slot).

% A construction grows by one part at a time, in an order that its automaton allows.
way(found(Construction,Next,Head,Use,repeats(Count)), nothing, part(Slot,Head,Use,repeats(Count))) :-
    part(Slot,Head,Use,repeats(Count)), Count <= 1, step(Construction,0,Slot,Next,_).
way(found(Construction,Next,Head,Use,Count),
    found(Construction,State,Head,Use,Count), part(Slot,none,Use,repeats(0))) :-
    found(Construction,State,Head,Use,Count), step(Construction,State,Slot,Next,_),
    part(Slot,none,Use,repeats(0)).
way(found(Construction,Next,Head,Use,Count),
    found(Construction,State,none,Use,Count), part(Slot,Head,Use,repeats(0))) :-
    found(Construction,State,none,Use,Count), step(Construction,State,Slot,Next,_),
    designated(Slot), part(Slot,Head,Use,repeats(0)).

way(phrase(Kind,Head,Use,0), nothing, found(Construction,State,Head,Use,Count)) :-
    found(Construction,State,Head,Use,Count), final(Construction,State), kind(Construction,Kind),
    Head != none.
way(phrase(Kind,head(Construction,Use,0),Use,0), nothing, found(Construction,State,none,Use,Count)) :-
    found(Construction,State,none,Use,Count), final(Construction,State), kind(Construction,Kind).

part(Slot,Head,Use,Count) :- way(part(Slot,Head,Use,Count),_,_).
found(Construction,State,Head,Use,Count) :- way(found(Construction,State,Head,Use,Count),_,_).
phrase(Kind,Head,Use,0) :- way(phrase(Kind,Head,Use,0),_,_).

% The utterance is one tree, under the root if one is named, and no use stands in it twice.
1 { fragment(phrase(Kind,Head,Use,0)) : phrase(Kind,Head,Use,0), top(Use) } 1.
:- root_named, fragment(Phrase), not rooted(Phrase).

parent(Child,(Use,Slot,Count)) :- chosen(part(Slot,_,Use,Count),_,phrase(_,_,Child,_)), Child != literal.
parent(Use,none) :- fragment(phrase(_,_,Use,_)).
in_use(Use) :- parent(Use,_).
:- in_use(Use), 2 { parent(Use,_) }.
:- in_use(Use), copy(Use,Original), not in_use(Original).

% Every gap has its filler.
:- unfilled(_,_).
