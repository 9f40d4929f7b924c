% The best fit is the cheapest. Every price, in any file, is paid as cost(Criterion,Price,Key).
% A Key names a word, never a span: analyses that tie then share their terms, and the proof is short.
%
% Input
%   word_price(Word,Criterion,Price)     using this entry or guess
%   label_price(Slot,Word,Class,Price)   only a tagger's label lets this known word into this slot
%   skip_price(Position,Price)
%   passing_price(Position,Price)        on top of that, if a phrase passes over the word. It may be negative.

#defined word_price/3. #defined label_price/4. #defined skip_price/2. #defined passing_price/2. #defined by_rungs/1.

cost(Criterion,Price,Start) :- present(head(Word,Start,End)), word_price(Word,Criterion,Price).
cost(labels,Price,(Start,Class)) :- seated(Slot,head(Word,Start,End)), label_price(Slot,Word,Class,Price).
cost(skipped,Price,place(Position)) :- skipped(Position), skip_price(Position,Price).
cost(skipped,Price,Position) :-
    skipped(Position), passing_price(Position,Price), spanned(Start,End), Start < Position < End.

% The last level is the cost. The zero keeps the level in being when nothing has a price.
#minimize { Price@0,Criterion,Key : cost(Criterion,Price,Key), not by_rungs(Key); 0@0 }.

#show cost/3.
