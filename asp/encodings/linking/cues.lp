% Prices that come from cues. A word's own is a word_price in costs.lp. A price of 0 is mostly left unsaid.
%
% Input
%   idle_price(Start,Price)                    the word here means nothing
%   top_price(Word,Price)                      the word depends on no other
%   link_price(Head,Slot,Dependent,Price)
%   cued(Slot)                                 the slot takes only the links that have a price
%   only_filler(Word)                          the word is meant only as the filler of a role
%   one_top                                    every meaning is one head with its values
% Output
%   depends(Head,Slot,Dependent)

#defined idle_price/2. #defined top_price/2. #defined cued/1. #defined link_price/4.
#defined only_filler/1. #defined one_top/0. #defined displaced/3.

meant_at(Start) :- present(head(Word,Start,End)), top_price(Word,Price).
cost(cues,Price,idle(Start)) :- idle_price(Start,Price), not meant_at(Start).
cost(cues,Price,top(Word)) :- topmost(head(Word,Start,End)), top_price(Word,Price).
:- topmost(head(Word,Start,End)), only_filler(Word).
:- extra_fragment(Start), one_top.

% The chart forgets the heads of a construction's other slots, so find them again.
governs(Head,Found) :- chosen(phrase(Kind,head(Head,From,To),Start,End),nothing,Found).
governs(Head,Earlier) :- governs(Head,Found), chosen(Found,Earlier,Part), Earlier != nothing.
holds_head(Part,Slot,Word) :-
    chosen(Part,nothing,phrase(Kind,head(Word,From,To),Start,End)), Part = part(Slot,_,_,_),
    not designated(Slot), not literal(Word).
depends(Head,Slot,Word) :- governs(Head,Found), chosen(Found,Earlier,Part), holds_head(Part,Slot,Word).

% A phrase pays for each of its links what a loose construction would.
bound(Head,Slot,Word) :- depends(Head,Slot,Word).
bound(Head,Slot,Word) :- displaced(phrase(_,head(Head,_,_),_,_),Slot,phrase(_,head(Word,_,_),_,_)).
cost(cues,Price,link(Word)) :- bound(Head,Slot,Word), link_price(Head,Slot,Word,Price).
:- bound(Head,Slot,Word), cued(Slot), top_price(Head,Own), top_price(Word,Other), not link_price(Head,Slot,Word,_).
