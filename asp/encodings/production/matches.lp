% A layer that applies only sometimes, such as one about an optional slot, fits the meaning in one way
% each time that it does.
%
% Input
%   conditional(Layer), may_match(Use,Layer,Match)

#defined may_match/3.

to_fit(Use,Layer,once) :- applies(phrase(_,_,Use,_),Layer,once), conditional(Layer).
to_fit(Use,Layer,Child) :- applies(phrase(_,_,Use,_),Layer,phrase(_,_,Child,_)), conditional(Layer).
1 { in_force(Use,Match,Occurrence) : may_match(Use,Layer,Match) } 1 :- to_fit(Use,Layer,Occurrence).
