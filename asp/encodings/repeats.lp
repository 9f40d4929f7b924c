% Repeated slots in production. With no spans to tell their fillers apart, a use counts them.
%
% Input
%   repeated(Slot), most_repeats(Use,Count)

way(part(Slot,none,Use,repeats(1..Most)), nothing, Phrase) :-
    offer(Use,Slot,Phrase), repeated(Slot), most_repeats(Use,Most).

way(found(Construction,Next,Head,Use,repeats(Count+1)),
    found(Construction,State,Head,Use,repeats(Count)), part(Slot,none,Use,repeats(Count+1))) :-
    found(Construction,State,Head,Use,repeats(Count)), step(Construction,State,Slot,Next,_),
    repeated(Slot), part(Slot,none,Use,repeats(Count+1)).
