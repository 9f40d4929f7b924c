% Loose constructions: links between words wherever they stand. No chart is needed, since they build no phrase.
% An option is one use of such a construction, or a word's standing at the top.
%
% Input
%   option(Option,Price)            a negative price is a reward, and is paid by not taking the option
%   places(Option,Word,Start)       it gives this word its one place: under a head, or at the top
%   joins(Option,Head,Word)         ... under this head
%   relies_on(Option,Word)          the word must be meant
%   takes_role(Option,Word,Role)
%   idle_price(Start,Price)         the word here means nothing
% Output
%   taken(Option)

#defined places/3. #defined joins/3. #defined relies_on/2. #defined takes_role/3. #defined idle_price/2.
#defined option/2. #defined in_use/1.

{ taken(Option) : option(Option,_) }.
meant(Word,Start) :- taken(Option), places(Option,Word,Start).
:- taken(Option), relies_on(Option,Word), not meant(Word,_).

% A word has one sense and one place, a role has one filler, and nothing lies under itself.
:- idle_price(Start,_), 2 { taken(Option) : places(Option,_,Start) }.
:- takes_role(_,Word,Role), 2 { taken(Option) : takes_role(Option,Word,Role) }.
#edge (Head,Word) : taken(Option), joins(Option,Head,Word).

cost(cues,Price,Option) :- option(Option,Price), Price > 0, taken(Option).
cost(cues,-Price,Option) :- option(Option,Price), Price < 0, not taken(Option).
cost(cues,Price,idle(Start)) :- idle_price(Start,Price), not meant(_,Start), not in_use(Start).

#show taken/1.
