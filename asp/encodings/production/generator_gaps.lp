% In production, a phrase with gaps is offered to slots as generator.lp offers any other.
% gaps.lp counts the gaps from there on, and finds their fillers.

open_offer(Use,Slot,Gaps,phrase(open(Kind,Gaps),head(Source,From,To),Child,End)) :-
    candidate(Use,Slot,Child), phrase(open(Kind,Gaps),head(Source,From,To),Child,End),
    seat(Slot,Source,Group), in_group(Kind,Group), not extraposed(Slot).

offer(Use,Slot,open(Head,Gaps),Phrase) :-
    open_offer(Use,Slot,Gaps,Phrase), Phrase = phrase(_,Head,_,_), designated(Slot).
offer(Use,Slot,open(none,Gaps),Phrase) :- open_offer(Use,Slot,Gaps,Phrase), not designated(Slot).

% A use's parts always touch, and no gap stays open.
awaits(found(Construction,State,Head,Use,End),Slot,Next,End) :-
    found(Construction,State,Head,Use,End), step(Construction,State,Slot,Next,_), room(_,End).
:- unfilled(_,_).
