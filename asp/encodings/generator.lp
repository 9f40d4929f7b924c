% Production's chart. It has the items of chart.lp, so that the same files choose, constrain and price them.
% Where those have a span, these have a Use: one way in which a word or construction fits the meaning.
%
% Input
%   use(Use,Source,Place)          Source is a word or a construction
%   wants(Use,Slot,Place)          the slot's filler may be a use at this place
%   spells(Slot,Word)              the slot is this literal word
%   repeated(Slot), most_repeats(Use,Count)
%   top(Use)                       the use might be the whole utterance
%   kind/2, seat/3, in_group/2, designated/1, step/5 and final/2, as in chart.lp
% Output
%   way(Item,Earlier,Last), fragment(Phrase), takes(Use,Slot,Child), in_use(Use)
%
% Items
%   phrase(Kind,Head,Use,0)
%   part(Slot,Head,Use,repeats(Count))       Count tells the fillers of repeated slots apart
%   found(Construction,State,Head,Use,repeats(Count))

#defined wants/3. #defined spells/2. #defined repeated/1. #defined most_repeats/2. #defined displaced/3.

word(Word,Use,0) :- use(Use,Word,_), not kind(Word,_).
phrase(word,head(Word,Use,0),Use,0) :- use(Use,Word,_), not kind(Word,_).

% What could fill a slot of a use. Only a designated slot remembers its filler's head.
offer(Use,Slot,phrase(Kind,head(Source,From,0),Child,0)) :-
    wants(Use,Slot,Place), use(Child,_,Place), Child != Use, phrase(Kind,head(Source,From,0),Child,0),
    seat(Slot,Source,Group), in_group(Kind,Group).
offer(Use,Slot,phrase(word,head(Word,(Use,Slot),0),literal,0)) :-
    use(Use,Construction,_), step(Construction,_,Slot,_,_), spells(Slot,Word).

way(part(Slot,Head,Use,repeats(0)), nothing, phrase(Kind,Head,Child,0)) :-
    offer(Use,Slot,phrase(Kind,Head,Child,0)), designated(Slot).
way(part(Slot,none,Use,repeats(0)), nothing, Phrase) :-
    offer(Use,Slot,Phrase), not designated(Slot), not repeated(Slot).
way(part(Slot,none,Use,repeats(1..Most)), nothing, Phrase) :-
    offer(Use,Slot,Phrase), repeated(Slot), most_repeats(Use,Most).

% A construction grows by one part at a time, in an order that its automaton allows.
way(found(Construction,Next,Head,Use,repeats(Count)), nothing, part(Slot,Head,Use,repeats(Count))) :-
    part(Slot,Head,Use,repeats(Count)), Count <= 1, step(Construction,0,Slot,Next,_).
way(found(Construction,Next,Head,Use,Count),
    found(Construction,State,Head,Use,Count), part(Slot,none,Use,repeats(0))) :-
    found(Construction,State,Head,Use,Count), step(Construction,State,Slot,Next,_),
    part(Slot,none,Use,repeats(0)).
way(found(Construction,Next,Head,Use,repeats(Count+1)),
    found(Construction,State,Head,Use,repeats(Count)), part(Slot,none,Use,repeats(Count+1))) :-
    found(Construction,State,Head,Use,repeats(Count)), step(Construction,State,Slot,Next,_),
    repeated(Slot), part(Slot,none,Use,repeats(Count+1)).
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

takes(Use,Slot,Child) :- parent(Child,(Use,Slot,_)).
takes(Use,Slot,Child) :- displaced(phrase(_,_,Use,_),Slot,phrase(_,_,Child,_)).

#defined unfilled/2.
:- unfilled(_,_).
