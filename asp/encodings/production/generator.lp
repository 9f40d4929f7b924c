% Production's chart. It has the items of chart.lp, so that the same files choose, constrain and price them.
% There are no words yet for items to span. Instead each Use, which is one way in which a word or
% construction fits the meaning, has positions of its own: it starts at its number, and its parts stand
% just after that. Only a filler of a repeated slot moves on a position, which tells it from the next.
%
% Input
%   use(Use,Source)                Source is a word or a construction
%   room(Use,Position)             where its parts may stand
%   candidate(Use,Slot,Child)      this other use has the right meaning to fill the slot
%   spells(Slot,Word)              the slot is this literal word
%   width(Slot,Width)              1 if the slot is repeated, and otherwise 0
%   copy(Use,Original)             the same again, for a construction that can be nested in itself
%   top(Use)                       the use might be the whole utterance
%   kind/2, seat/3, in_group/2, designated/1, step/5 and final/2, as in chart.lp
% Output
%   way(Item,Earlier,Last), fragment(Phrase), parent(Child,Where), in_use(Use)

#defined room/2. #defined candidate/3. #defined spells/2. #defined width/2. #defined copy/2.
#defined never_whole/1.

word(Word,Use,Use) :- use(Use,Word), not kind(Word,_).
phrase(word,head(Word,Use,Use),Use,Use) :- use(Use,Word), not kind(Word,_).

% What could fill a slot of a use. Only a designated slot remembers its filler's head.
offer(Use,Slot,head(Source,From,To),phrase(Kind,head(Source,From,To),Child,End)) :-
    candidate(Use,Slot,Child), phrase(Kind,head(Source,From,To),Child,End),
    seat(Slot,Source,Group), in_group(Kind,Group), designated(Slot).
offer(Use,Slot,none,phrase(Kind,head(Source,From,To),Child,End)) :-
    candidate(Use,Slot,Child), phrase(Kind,head(Source,From,To),Child,End),
    seat(Slot,Source,Group), in_group(Kind,Group), not designated(Slot).
offer(Use,Slot,none,phrase(word,head(Word,(Use,Slot),0),literal,0)) :-
    use(Use,Construction), step(Construction,_,Slot,_,_), spells(Slot,Word).

way(part(Slot,Head,Position,Position+Width), nothing, Phrase) :-
    offer(Use,Slot,Head,Phrase), width(Slot,Width), room(Use,Position), room(Use,Position+Width).

% A construction grows by one part at a time, in an order that its automaton allows.
way(found(Construction,Next,Head,Use,End), nothing, part(Slot,Head,Use+1,End)) :-
    use(Use,Construction), step(Construction,0,Slot,Next,_), part(Slot,Head,Use+1,End).
way(found(Construction,Next,Head,Use,End),
    found(Construction,State,Head,Use,Middle), part(Slot,none,Middle,End)) :-
    found(Construction,State,Head,Use,Middle), step(Construction,State,Slot,Next,_),
    part(Slot,none,Middle,End).
way(found(Construction,Next,Head,Use,End),
    found(Construction,State,none,Use,Middle), part(Slot,Head,Middle,End)) :-
    found(Construction,State,none,Use,Middle), step(Construction,State,Slot,Next,_),
    designated(Slot), part(Slot,Head,Middle,End).

way(phrase(Kind,Head,Use,End), nothing, found(Construction,State,Head,Use,End)) :-
    found(Construction,State,Head,Use,End), final(Construction,State), kind(Construction,Kind),
    Head = head(_,_,_).
way(phrase(Kind,head(Construction,Use,End),Use,End), nothing, found(Construction,State,none,Use,End)) :-
    found(Construction,State,none,Use,End), final(Construction,State), kind(Construction,Kind).

part(Slot,Head,Start,End) :- way(part(Slot,Head,Start,End),_,_).
found(Construction,State,Head,Use,End) :- way(found(Construction,State,Head,Use,End),_,_).
phrase(Kind,Head,Use,End) :- way(phrase(Kind,Head,Use,End),_,_).

% The utterance is one tree, under the root if one is named.
1 { fragment(phrase(Kind,Head,Use,End)) : phrase(Kind,Head,Use,End), top(Use), not never_whole(Kind) } 1.
:- root_named, fragment(Phrase), not rooted(Phrase).

% No use stands in it twice.
parent(Child,(Use,Slot,Position)) :-
    chosen(part(Slot,_,Position,_),_,phrase(_,_,Child,_)), Child != literal, room(Use,Position).
parent(Use,none) :- fragment(phrase(_,_,Use,_)).
in_use(Use) :- parent(Use,_).
:- in_use(Use), 2 { parent(Use,_) }.
:- in_use(Use), copy(Use,Original), not in_use(Original).
