% Displaced constituents. A movable slot may stay empty, and get its filler from an extraposed slot
% further up, as in "what did you throw _".
%
% Input
%   movable(Construction,Slot), optional(Slot), extraposed(Slot)
%   ends(Construction,State,Gaps,Fillers)    like final/2, with so many slots empty and so many extraposed
%   most_gaps(Most)                          that one phrase may hold
%   gap_price(Price)                         for a gap that nothing fills
%   displaced_price(Slot,Source,Price)       for this head filling a gap in this slot
% Output
%   displaced(Phrase,Slot,Filler)

#defined movable/2. #defined optional/1. #defined extraposed/1. #defined relaxed/0.
#defined ends/4. #defined displaced_price/3. #defined again/2.

% The chart counts gaps, so the solver never sees a phrase with too many or too few for its fillers.
% A phrase with gaps has the kind open(Kind,Gaps). A smaller item with gaps has open(Head,Gaps) for a head.
gaps(1..Most) :- most_gaps(Most).
carries(none,none,0).
carries(Head,Head,0) :- phrase(word,Head,_,_).
carries(Head,Head,0) :- phrase(_,Head,_,_), Head = head(Construction,_,_), headless(Construction).
carries(open(Head,Gaps),Head,Gaps) :- carries(Head,Head,0), gaps(Gaps).

way(part(Slot,open(Head,Gaps),Start,End), nothing, phrase(open(Kind,Gaps),Head,Start,End)) :-
    phrase(open(Kind,Gaps),Head,Start,End), Head = head(Source,_,_), seat(Slot,Source,Group),
    in_group(Kind,Group), designated(Slot), not extraposed(Slot).
way(part(Slot,open(none,Gaps),Start,End), nothing, phrase(open(Kind,Gaps),head(Source,From,To),Start,End)) :-
    phrase(open(Kind,Gaps),head(Source,From,To),Start,End), seat(Slot,Source,Group),
    in_group(Kind,Group), not designated(Slot), not extraposed(Slot).

% A construction adds up the gaps of its parts. chart.lp covers the cases with nothing to add.
way(found(Construction,Next,open(Head,Gaps+More),Start,End),
    found(Construction,State,Earlier,Start,Middle), part(Slot,open(none,More),Resume,End)) :-
    awaits(found(Construction,State,Earlier,Start,Middle),Slot,Next,Resume), part(Slot,open(none,More),Resume,End),
    carries(Earlier,Head,Gaps), gaps(Gaps+More).
way(found(Construction,Next,open(Head,Gaps+More),Start,End),
    found(Construction,State,open(none,Gaps),Start,Middle), part(Slot,Last,Resume,End)) :-
    awaits(found(Construction,State,open(none,Gaps),Start,Middle),Slot,Next,Resume), part(Slot,Last,Resume,End),
    designated(Slot), carries(Last,Head,More), gaps(Gaps+More).

% A construction with fillers has just as many gaps, and closes them. Any other passes its gaps up.
ends(Construction,State,0,0) :- final(Construction,State).
outcome(Construction,Gaps,Gaps,Kind) :- kind(Construction,Kind), gaps(Gaps).
outcome(Construction,Gaps,0,open(Kind,Gaps)) :- kind(Construction,Kind), gaps(Gaps).
way(phrase(Kind,Head,Start,End), nothing, found(Construction,State,Carried,Start,End)) :-
    found(Construction,State,Carried,Start,End), ends(Construction,State,Own,Fillers),
    carries(Carried,Head,Below), outcome(Construction,Own+Below,Fillers,Kind), Head != none.
way(phrase(Kind,head(Construction,Start,End),Start,End), nothing, found(Construction,State,Carried,Start,End)) :-
    found(Construction,State,Carried,Start,End), ends(Construction,State,Own,Fillers),
    carries(Carried,none,Below), outcome(Construction,Own+Below,Fillers,Kind), headless(Construction).

never_whole(open(Kind,Gaps)) :- kind(_,Kind), gaps(Gaps), not relaxed.
incomplete :- fragment(phrase(open(_,_),_,_,_)).

% Which gap a filler fills is left to the solver.
local(Phrase,Slot) :- within(Phrase,Found), chosen(Found,Earlier,Part), Part = part(Slot,_,_,_).
gap(Phrase,Slot) :- reaches(_,Phrase), built(Phrase,Construction), movable(Construction,Slot), not local(Phrase,Slot).

% A filler reaches down through its sisters, but not into a phrase that has closed its own gaps.
daughter(Phrase,Slot,Child) :-
    within(Phrase,Found), chosen(Found,Earlier,Part), Part = part(Slot,_,_,_), chosen(Part,nothing,Child).
filler(Phrase,Filler) :- daughter(Phrase,Slot,Filler), extraposed(Slot).
reaches(Filler,Phrase) :- filler(Phrase,Filler).
reaches(nothing,Phrase) :- fragment(Phrase), Phrase = phrase(open(_,_),_,_,_).
reaches(Filler,Child) :- reaches(Filler,Phrase), daughter(Phrase,Slot,Child), Child = phrase(open(_,_),_,_,_).

% Each filler fills exactly one gap, of a type that could have held it. For again/2, see conjuncts.lp.
{ displaced(Phrase,Slot,Filler) } :-
    gap(Phrase,Slot), reaches(Filler,Phrase), Filler = phrase(Kind,head(Source,_,_),_,_),
    seat(Slot,Source,Group), in_group(Kind,Group).
:- filler(_,Filler), not 1 { displaced(Phrase,Slot,Filler) : not again(Filler,Phrase) } 1.
:- gap(Phrase,Slot), 2 { displaced(Phrase,Slot,Filler) }.

child(Phrase,Slot,Filler) :- displaced(Phrase,Slot,Filler).
cost(gaps,Price,Head) :-
    displaced(_,Slot,phrase(_,Head,_,_)), Head = head(Source,_,_), displaced_price(Slot,Source,Price).

unfilled(Phrase,Slot) :- gap(Phrase,Slot), not displaced(Phrase,Slot,_), not optional(Slot).
incomplete :- unfilled(_,_).
cost(gaps,Price,(Slot,Head)) :- unfilled(phrase(_,Head,_,_),Slot), gap_price(Price).
#minimize { 1@2,gap,Slot,Head : unfilled(phrase(_,Head,_,_),Slot), relaxed }.

#show displaced/3.
