% Prices that come from counting which words were used in which slots.
%
% Input
%   seat_price(Slot,Source,Price)        this head in this slot
%   fragment_price(Source,Price)         this head at the top of a fragment
%   alone_price(Source,Price)            this head with no construction around it
%   headed_price(Source,Count,Price)     this head's first construction, its second, ...
%   distant_price(Slot,Word,Rival,Price) this head in this slot, if its phrase covers the position of a rival

#defined seat_price/3. #defined fragment_price/2. #defined alone_price/2. #defined headed_price/3.
#defined distant_price/4. #defined headless/1.

% Which word fills a slot, or heads a fragment.
placed(Head,Price) :-
    seated(Slot,Head), not designated(Slot), Head = head(Source,_,_), seat_price(Slot,Source,Price).
placed(Head,Price) :- topmost(Head), Head = head(Source,_,_), fragment_price(Source,Price).
cost(words,Price,place(Start)) :- placed(head(Word,Start,End),Price), word(Word,Start,End).
cost(words,Price,Head) :- placed(Head,Price), Head = head(Construction,_,_), headless(Construction).

% Which constructions a word heads, and how many.
heads(Head,Slot) :- seated(Slot,Head), designated(Slot).
cost(constructions,Price,(Slot,Head)) :-
    heads(Head,Slot), Head = head(Source,_,_), seat_price(Slot,Source,Price).
cost(constructions,Price,(alone,Head)) :-
    present(Head), not heads(Head,_), Head = head(Source,_,_), alone_price(Source,Price).
cost(constructions,Price,(Count,Head)) :-
    present(Head), Head = head(Source,_,_), headed_price(Source,Count,Price), Count { heads(Head,Slot) }.

% A construction that can nest in itself prefers the nearest head: "a cup on [a tray on a table]".
cost(constructions,Price,(distant,Slot,Word)) :-
    distant_price(Slot,Word,Rival,Price), used(part(Slot,head(Word,From,To),Start,End)), Start <= Rival < End.
