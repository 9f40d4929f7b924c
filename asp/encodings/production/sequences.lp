% Each word that is said pays for following the two before it. A Token is (Place,Symbol).
%
% Input
%   token(Where,Word,Token)             Where is the use of a word, or (Use,Slot) for a literal
%   triple(First,Second,Third,Price)    three symbols that were heard in a row. 0 is the edge of an utterance.
%   pair(First,Second,Price,Leftover)   any other triple pays its first pair's Leftover and its last's Price
%   setting_price(Use,Price)            a construction pays for its setting too

#defined triple/4.

cost(constructions,Price,Use) :- in_use(Use), setting_price(Use,Price).

leaf(Item,Where,Word) :- used(Item), Item = phrase(word,head(Word,Where,_),_,_).
silent(nothing).
silent(Item) :- leaf(Item,Where,Word), not token(Where,Word,_).
silent(Item) :- chosen(Item,Earlier,Last), silent(Earlier), silent(Last).

% The tokens at the two ends of each item.
end(Item,(first;last),Token) :- leaf(Item,Where,Word), token(Where,Word,Token).
end(Item,first,Token) :- chosen(Item,Earlier,_), end(Earlier,first,Token).
end(Item,first,Token) :- chosen(Item,Earlier,Last), silent(Earlier), end(Last,first,Token).
end(Item,last,Token) :- chosen(Item,_,Last), end(Last,last,Token).
end(Item,last,Token) :- chosen(Item,Earlier,Last), silent(Last), end(Earlier,last,Token).

next(Left,Right) :- chosen(_,Earlier,Last), end(Earlier,last,Left), end(Last,first,Right).
next((start,0),Token) :- fragment(Phrase), end(Phrase,first,Token).
next(Token,(stop,0)) :- fragment(Phrase), end(Phrase,last,Token).

cost(sequences,Price,Place) :- next((start,0),(Place,Symbol)), pair(0,Symbol,Price,_).
said(First,Second,Third,Place) :- next((_,First),(Middle,Second)), next((Middle,Second),(Place,Third)).
cost(sequences,Price,Place) :- said(First,Second,Third,Place), triple(First,Second,Third,Price).
cost(sequences,Leftover+Price,Place) :-
    said(First,Second,Third,Place), not triple(First,Second,Third,_),
    pair(First,Second,_,Leftover), pair(Second,Third,Price,_).
