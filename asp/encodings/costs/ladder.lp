% Changes no cost, but proves the optimum with far fewer conflicts when prices come from counts.
%
% Every word pays exactly one price for its place: in a slot, at the top of a fragment, or skipped.
% The solver cannot know that, and would take an undecided word to be free. Paying the price one rung at
% a time tells it that each word costs at least the cheapest place that is still open to it.

by_rungs(place(Position)) :- position(Position).

rung(Position,0) :- position(Position).
rung(Position,Price) :- skip_price(Position,Price).
rung(Position,Price) :- fragment_price(Word,Price), word(Word,Position,End).
rung(Position,Price) :- seat_price(Slot,Word,Price), word(Word,Position,End), not designated(Slot).
above(Position,Price,Next) :-
    rung(Position,Price), Next = #min { Higher : rung(Position,Higher), Higher > Price }, Next != #sup.

at_most(Position,Price) :- cost(Criterion,Price,place(Position)).
at_most(Position,0) :- claimed(Position,Word), literal(Word).
at_most(Position,0) :- claimed(Position,Word), not word(Word,Position,_).
at_most(Position,Next) :- at_most(Position,Price), above(Position,Price,Next).

#minimize { Next-Price@0,rung,Position,Price : above(Position,Price,Next), not at_most(Position,Price) }.
