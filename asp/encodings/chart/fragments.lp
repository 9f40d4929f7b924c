% Any analysis, however partial: any number of fragments, with any words skipped, each at a price.
%
% Input
%   skip_price(Position,Price), extra_fragment_price(Price), no_fragment_price(Price)
%   passing_price(Position,Outside,Inside)     on top of that, by whether a phrase passes over the word
%   only_complete      in place of whole.lp, where links may join several fragments into one analysis
% Output
%   fragment(Phrase), extra_fragment(Start)

#defined skip_price/2. #defined passing_price/3. #defined only_complete/0. #defined relaxed/0.

skippable(Position) :- position(Position).

{ fragment(phrase(Kind,head(Source,From,To),Start,End)) } :-
    phrase(Kind,head(Source,From,To),Start,End), not literal(Source).

% Phrases lie side by side. A single word may also stand where a phrase passes over it.
spanned(Start,End) :- fragment(phrase(Kind,_,Start,End)), Kind != word.
spanned(Start) :- spanned(Start,_).
:- spanned(Start,End), spanned(Other), Start < Other, Other < End.
:- spanned(Start), 2 { fragment(phrase(Kind,Head,Start,End)) : Kind != word }.
:- fragment(phrase(word,Head,_,_)), seated(_,Head).

begins(Start) :- fragment(phrase(_,Head,Start,_)), not attached(Head).
extra_fragment(Start) :- begins(Start), begins(Before), Before < Start.
incomplete :- extra_fragment(_).
incomplete :- not begins(_).
:- incomplete, only_complete, not relaxed.

cost(skipped,Price,place(Position)) :- skipped(Position), skip_price(Position,Price).
passed(Position) :- skipped(Position), spanned(Start,End), Start < Position < End, passing_price(Position,_,_).
cost(skipped,Inside,passed(Position)) :- passed(Position), passing_price(Position,_,Inside).
cost(skipped,Outside,passed(Position)) :- skipped(Position), not passed(Position), passing_price(Position,Outside,_).
cost(fragments,Price,Start) :- extra_fragment(Start), extra_fragment_price(Price).
cost(fragments,Price,none) :- not begins(_), no_fragment_price(Price).

% Where a root is named, a complete analysis beats every partial one.
#minimize { 1@1,incomplete : incomplete, root_named }.
