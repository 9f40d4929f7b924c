% The best fit is the cheapest. Every price, in any file, is paid as cost(Criterion,Price,Key).
% A Key names a word, never a span: analyses that tie then share their terms, and the proof is short.
%
% Input
%   word_price(Word,Criterion,Price)     using this entry or guess

#defined word_price/3. #defined by_rungs/1.

cost(Criterion,Price,Start) :- present(head(Word,Start,_)), word_price(Word,Criterion,Price).

% The last level is the cost. The zero keeps the level in being when nothing has a price.
#minimize { Price@0,Criterion,Key : cost(Criterion,Price,Key), not by_rungs(Key); 0@0 }.

#show cost/3.
