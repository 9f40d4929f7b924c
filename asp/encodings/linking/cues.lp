% Prices that come from cues. A word's own is a word_price in costs.lp.
%
% Input
%   idle_price(Start,Price)                    the word here means nothing
%   top_price(Word,Price)                      the word depends on no other
%   cued(Slot)                                 the slot takes only the links that have a price
%   link_price(Head,Slot,Dependent,Price)
%   value(Word)                                the word is meant only as the filler of a role
%   one_top                                    every meaning is one head with its values

#defined idle_price/2. #defined top_price/2. #defined cued/1. #defined link_price/4.
#defined value/1. #defined one_top/0.

meant_at(Start) :- present(head(Word,Start,_)), top_price(Word,_).
cost(cues,Price,idle(Start)) :- idle_price(Start,Price), not meant_at(Start).
cost(cues,Price,top(Word)) :- topmost(head(Word,_,_)), top_price(Word,Price).
:- topmost(head(Word,_,_)), value(Word).
:- extra_fragment(_), one_top.

% A phrase pays for each of its links what a loose construction would.
bound(Head,Slot,Word) :- depends(Head,Slot,Word).
bound(Head,Slot,Word) :- displaced(phrase(_,head(Head,_,_),_,_),Slot,phrase(_,head(Word,_,_),_,_)).
cost(cues,Price,link(Word)) :- bound(Head,Slot,Word), link_price(Head,Slot,Word,Price).
:- bound(Head,Slot,Word), cued(Slot), top_price(Head,_), top_price(Word,_), not link_price(Head,Slot,Word,_).
