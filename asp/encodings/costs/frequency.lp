% A price for each use of a construction, whatever its words.
%
% Input
%   construction_price(Construction,Price)
%   slot_price(Slot,Price)                    paid whenever the slot is filled

#defined construction_price/2. #defined slot_price/2.

priced(Found,Price) :-
    chosen(phrase(Kind,Head,Start,End),nothing,Found), Found = found(Construction,_,_,_,_),
    construction_price(Construction,Price).

% A construction pays where its last part starts, which is a place that no other can have.
% One with a single part has no such place, and pays by its span.
cost(constructions,Price,Start) :-
    priced(Found,Price), chosen(Found,Earlier,part(Slot,Head,Start,End)), Earlier != nothing.
cost(constructions,Price,Found) :- priced(Found,Price), chosen(Found,nothing,Part).

cost(constructions,Price,Part) :- chosen(Part,nothing,Phrase), Part = part(Slot,_,_,_), slot_price(Slot,Price).
